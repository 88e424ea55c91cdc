import { expect, it } from 'vitest';
import { countHandoffs, nextRequest, OLD_OUTPUT, REQUEST, TASK, work } from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { createWorld } from '../rig/world.ts';
import { past } from '../search/history.ts';
import { CTRL, cellOf, click, lists, openPicker, selectTask, watchClipboard } from './picking.ts';

const WHEEL_UP = '\x1b[<64;5;5M';
const LOG = Array.from({ length: 90 }, (_, row) => (row === 50 ? 'ledger off by 3 cents' : `row ${row} is even`));

function writeRefunds(scribe) {
  scribe
    .prompt('Check the books')
    .run('npm run audit', { output: LOG.join('\n') })
    .conclude('The **audit** found one fault.')
    .compact('Refunds were being audited.')
    .prompt('Round only once')
    .conclude('Now the ledger balances.')
    .prompt('Tell the accountant')
    .conclude('A note has gone out.');
}

it('reads an old session from its match, and adds and pins turns of it; and this one from the pane and the review', async () => {
  const world = await createWorld();
  past('Refund partial orders', { home: world.home, directory: world.project, write: writeRefunds });
  const screen = await world.wrapped();
  const clipboard = watchClipboard(screen);
  await work(world, screen);
  await openPicker(screen);
  await screen.shows(/▌ +Add discount codes.*● this session[\s\S]*Enter read/);

  screen.press('ledger cents');
  await lists(screen, '1 of 2');
  await screen.shows(/Turn 2 · output[\s\S]*row 49 is even[\s\S]*row 51 is even/);
  expect(cellOf(screen, '│   ledger off by', 'ledger').isUnderline()).toBeTruthy();
  expect(cellOf(screen, '│   ledger off by', 'off').isUnderline()).toBeFalsy();
  screen.press(CTRL.l);
  await screen.shows(/Conversation · Refund partial orders[\s\S]*row 60 is even[\s\S]*turn 2 of 4/);
  expect(cellOf(screen, 'ledger off by', 'ledger').isInverse()).toBeTruthy();
  screen.press(WHEEL_UP.repeat(3));
  await screen.shows('row 34 is even');

  screen.press('n');
  await screen.shows(/▸ \$ npm run audit +90 lines[\s\S]*The audit found[\s\S]*══ Compacted[\s\S]*▌ +Now the ledger/);
  screen.press('y');
  await screen.shows('Copied');
  expect(clipboard.text).toBe('Now the ledger balances.');
  screen.press('m[');
  await screen.shows('turns 2 to 3 marked');
  screen.press('a');
  await screen.shows('Added turns 2 to 3');
  click(screen, 'Tell the accountant');
  screen.press('p');
  await screen.shows('Pinned turn 4');
  screen.press('q');
  await screen.shows('› ledger cents');
  screen.press(KEY.escape);
  await screen.paneShows(/Pinned.*Turn 4 of “Refund/);

  const text = await nextRequest(world, screen);
  expect(countHandoffs(text)).toBe(1);
  expect(text).toMatch(/Reference only[\s\S]*Check the books[\s\S]*npm run audit[\s\S]*Now the ledger balances/);
  expect(text).not.toMatch(/row 49|Tell the accountant/);

  await screen.inPane('s');
  await screen.shows(/Conversation[\s\S]*Add discount codes[\s\S]*▌ +Probed/);
  screen.press(`?${OLD_OUTPUT}`, KEY.enter);
  await screen.shows(new RegExp(`${REQUEST}[\\s\\S]*▌ +│ ${OLD_OUTPUT}`));
  screen.press('q');
  await screen.hides('Conversation');
  screen.press('r');
  await selectTask(screen, TASK);
  screen.press('s');
  await screen.shows(new RegExp(`Conversation[\\s\\S]*▌ +1\\. ${TASK}`));
  screen.press('q');
  await screen.shows('Review handoff');
  await screen.leaveReview();
  await screen.paneShows(/delivered/);
  expect(await nextRequest(world, screen)).toMatch(/\(pinned\) Turn 4 of[\s\S]*A note has gone out/);
});
