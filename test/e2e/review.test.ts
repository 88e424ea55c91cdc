import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import { expectOneWholeHandoff, FULL, mention, nextRequest, put, TASK, work } from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { createWorld } from '../rig/world.ts';

const BRIEF_CUE = '"deadEnds"';
const SHIFT_TAB = '\x1b[Z';
const sectionOf = (text, letter) => new RegExp(`^## ${letter}\\. [\\s\\S]*?(?=^## |^End of)`, 'm').exec(text)[0];

/** Types into the editor that a key opens, in place of what it holds. */
function rewrite(screen, key, text) {
  screen.press(key, KEY.ctrlU);
  screen.paste(text);
  screen.press(KEY.enter);
}

async function find(screen, words) {
  screen.press('/');
  screen.paste(words);
  await screen.shows('keep the filter');
  screen.press(KEY.enter);
  await screen.shows('Esc show all');
}

describe('the review', () => {
  it('is read at a glance, and reshapes the handoff with a key for each thing', async () => {
    const world = await createWorld();
    const screen = await world.wrapped([], { rows: 44 });
    await work(world, screen);
    for (const subject of ['apples of shopper cus9Kx72Lm', 'pears', 'plums', 'figs']) {
      world.model.on(`Count the ${subject}`, `Counted ${subject.slice(0, 4)}.`);
      await screen.converse(`Count the ${subject}`, `Counted ${subject.slice(0, 4)}.`);
    }
    await screen.paneShows('Counted figs');
    await screen.review();

    await screen.shows(
      new RegExp(`Goal \\(inferred\\): .*\\n.*Where it stands \\(inferred\\)[\\s\\S]*▌ ☐ ${TASK}.*  inferred`),
    );
    rewrite(screen, 'o', 'Ship the codes');
    rewrite(screen, 'O', 'Half way there');
    await screen.shows(/Goal \(edited\): Ship the codes[\s\S]*stands \(edited\): Half way there[\s\S]*▌ ☐ Reject/);

    // The log, a line a turn.
    screen.press(SHIFT_TAB, 'G');
    await screen.shows(/▸ Turn 4\. Count the plums → Counted plum\..*\n.*▌ ▸ Turn 5/);
    screen.press('k', 'V', 'k');
    await screen.shows('2 selected');
    screen.press(' ');
    await screen.shows(/Turn 3.* dropped.*\n.*Turn 4.* dropped/);
    screen.press('k', 'l', 'j');
    await screen.shows('▌   · User: Count the apples');
    screen.press('x');
    await screen.shows('Mask: cus9Kx72Lm');
    screen.press(KEY.enter);
    await screen.shows(/\d values? masked/);
    await screen.shows('Masked in');
    expect(screen.text).not.toContain('cus9Kx72Lm');
    screen.press('h', 'k', 'p');
    await screen.shows(/▌ ▸ Turn 1.*kept whole/);
    screen.press('s');
    await screen.hides('Review handoff');
    await screen.shows('Turn 1');
    screen.press('q');
    await screen.shows('Review handoff');

    await find(screen, 'counted figs.');
    screen.press('T');
    await screen.shows('Made 1 task');
    screen.press(KEY.escape);
    await screen.shows('Esc back');
    await find(screen, 'apples user');
    await screen.shows('Nothing matches');
    screen.press(KEY.escape);
    await screen.shows('Esc back');
    await find(screen, 'count the apples');
    screen.press('G', 'R');
    await screen.shows('Made 1 pinned rule');
    screen.press(KEY.escape);
    await screen.shows('Esc back');
    await find(screen, 'document inferred');
    screen.press('>', '>', '>');
    await screen.shows('Moved 1 item to D. In-flight');

    screen.press('-');
    await screen.shows(/Budget [12],000\. (?:Out|Shortened): /);
    screen.press('-');
    await screen.shows('! The budget leaves out 1 rule: Never use floats');
    screen.press('!');
    await screen.shows('▌ · Never use floats for money.  goes out');
    screen.press('+', '+', '+');
    await screen.shows('of 4,000 characters');
    await screen.hides('The budget leaves out');

    await screen.leaveReview();
    await screen.paneShows(/of 4,000 chars.*delivered/);
    const text = await nextRequest(world, screen);
    expectOneWholeHandoff(text);
    expect(text).toContain('> Goal: Ship the codes\n> Where it stands: Half way there\n');
    expect(text).toContain('mcp__handoff__read_turns gives any turn whole');
    expect(sectionOf(text, 'A')).toContain('- [ ] Counted figs.');
    expect(sectionOf(text, 'A')).not.toContain('Document the codes');
    expect(sectionOf(text, 'B')).toContain('- (pinned) Count the apples of shopper [redacted]');
    expect(sectionOf(text, 'D')).toContain('- Document the codes');
    // The steps of so old a turn had already faded.
    expect(sectionOf(text, 'E')).toMatch(/\(pinned\) Created src\/discount\.js[\s\S]*-> OLD-42-OUTPUT\n- Agent/);
    expect(text).not.toMatch(/pears|plums|cus9Kx72Lm/);
  });

  it('follows the focus, says what has changed since, and warns of an old brief and an old check', LONG, async () => {
    const world = await createWorld();
    const { model, project } = world;
    put(project, 'package.json', { scripts: { test: 'echo 3 passed' } });
    const screen = await world.wrapped([], { columns: 120, env: { HANDOFF_DRAFT: 'auto' } });
    model.on('Look at the ledger', { run: 'echo refund-$((6*7))' }, { run: 'echo stock-$((6*7))' }, 'Looked.');
    await screen.converse('Look at the ledger', 'Looked.');
    model.on('Test it', { run: 'npm test' }, 'Tested.');
    await screen.converse('Test it', 'Tested.');
    await mention(world, screen, 'pears');
    await screen.paneShows('pears are counted');

    const tasks = ['Migrate the vouchers', 'Print the labels'];
    model.on(BRIEF_CUE, JSON.stringify({ goal: 'Mend the books', state: 'Begun.', tasks }));
    await screen.review('/compact keep the refunds');
    await screen.shows("Goal (the model's): Mend the books");
    await screen.shows("Migrate the vouchers  the model's");
    expect(screen.text).not.toContain('Since last handoff');
    await screen.leaveReview();
    await screen.paneShows('delivered');
    expect(model.requests.find(({ news }) => news.includes(BRIEF_CUE)).news).toContain(
      'concentrate on: keep the refunds',
    );

    const prompt = 'Migrate the vouchers. Never round up.';
    model.on(prompt, { create: { path: join(project, 'vouchers.js'), content: '1\n' } }, 'I migrated the vouchers.');
    await screen.converse(prompt, 'I migrated the vouchers.');
    const { text } = await model.hears(prompt);
    expect([text.includes('-> refund-42'), text.includes('stock-42')]).toEqual([true, false]);

    await screen.paneShows('I migrated');
    await screen.inPane('r');
    await screen.shows(/Since last handoff: 1 turn, \d new, \d changed, 1 gone/);
    await screen.shows('! Not run since the last edit: `npm test`.');
    await screen.shows('! The brief is out of date: it was written in turn 3.');
    await screen.shows('Print the labels');
    screen.press('f');
    await screen.shows(
      /- +Migrate the vouchers {2}gone: finished[\s\S]*\+· Never round up\. {2}new[\s\S]*~· `npm test`.*[\s\S]*\+▸ Turn 4/,
    );
    expect(screen.text).not.toMatch(/Print the labels|Turn 3\./);

    await screen.leaveReview(KEY.ctrlC);
    model.on('Read it all', { say: 'All read.', tokens: FULL.claude });
    await screen.converse('Read it all', 'All read.');
    await nextRequest(world, screen);
    await screen.inPane('u');
    await screen.paneShows('Cannot undo: Claude Code has compacted by itself');
  });
});
