// Makes the pictures in screenshots/ from the running product: tsx test/screenshots.ts [FOLDER COLUMNS ROWS THEME]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { THEMES, toGif, toPng, toSvg } from '../scripts/picture.ts';
import { story } from '../src/cli/demo/story.ts';
import { KEY } from './rig/screen.ts';
import { createWorld } from './rig/world.ts';

const [folder = 'screenshots', columns = 120, rows = 32, theme = 'dark'] = process.argv.slice(2);
const REQUEST = 'Add discount codes. Never use floats for money.';
const QUESTION = 'Which code does the test try?';
const EARLIER_SESSIONS = {
  'Why do refunds round the wrong way?': 'The refund does its rounding line by line, and the order only once.',
  'Move the stock counts to Postgres': 'The counts are migrated, and the old table is read-only.',
  'Add rounding rules for Swiss francs':
    'Totals in CHF now get cash rounding, to five centimes.\n\nNext steps:\n1. Apply the same rounding to refunds\n2. Show the rounding difference on the receipt',
  'Send invoices as PDF': 'Invoices now go out as PDF, with a line for any rounding difference.',
  'Speed up the product search': 'An index on the name took it from 900 ms to 12 ms.',
};

let cleanUp;
const world = await createWorld('claude', { onEnd: (end) => (cleanUp = end) });
const frames = [];
mkdirSync(folder, { recursive: true });
try {
  for (const [prompt, reply] of Object.entries(EARLIER_SESSIONS)) {
    world.model.on(prompt, reply);
    await world.run(['-p', prompt]);
  }
  const script = story(world.project);
  world.model.on(REQUEST, ...Array(6).fill(script));
  world.model.on('"deadEnds"', script);
  const size = { columns: Number(columns), rows: Number(rows) };
  const env = { COLORTERM: 'truecolor', HANDOFF_MEMORY: 'off', HANDOFF_DRAFT: 'auto' };
  const screen = await world.wrapped(['--settings', JSON.stringify({ theme })], { ...size, env });

  async function frame(wanted, milliseconds, name) {
    await screen.shows(wanted);
    let last;
    await screen.until(async () => {
      last = screen.text;
      await new Promise((resolve) => setTimeout(resolve, 200));
      return !name || screen.text === last;
    });
    frames.push({ svg: toSvg(screen.terminal, THEMES[theme]), milliseconds });
    if (name) writeFileSync(join(folder, `${name}.png`), toPng(frames.at(-1).svg));
  }

  await screen.type(REQUEST);
  await frame(REQUEST, 1500);
  screen.press(KEY.enter);
  await frame('CODES', 900);
  await screen.shows('Document the codes in README.md');
  await screen.idle();
  await frame(size.columns < 100 ? 'Next steps' : '205k', 2500, 'pane');

  await screen.type('/compact');
  await frame('/compact', 1000);
  screen.press(KEY.enter);
  await frame('writing the brief', 1200);
  await frame('brief is in', 1800);
  screen.press('j', 'j', ' ');
  await frame('dropped', 1000);
  screen.press('a');
  screen.paste('Check that a refund gives back the discounted price');
  await frame('save the item', 1500);
  screen.press(KEY.enter, 'p');
  await frame('pinned', 2000, 'review');
  screen.press(KEY.enter);
  await frame('delivered', 2000);

  const lookUp = { call: { name: 'mcp__handoff__recall', input: { query: 'WINTER15' } }, tokens: 9000 };
  world.model.on(QUESTION, lookUp, { say: 'WINTER15, on 1999 cents. I looked it up in turn 1.', tokens: 11_000 });
  await screen.type(QUESTION);
  await frame(QUESTION, 1200);
  screen.press(KEY.enter);
  await screen.paneShows('11k');
  await frame('Looked up', 3000);
  await screen.inPane('s');
  await screen.shows('Conversation');
  screen.press('g');
  await screen.shows('turn 1 of 2');
  screen.press('/CODES =', KEY.enter);
  await frame('▾', 3000, 'reader');
  screen.press('q');
  await screen.hides('Conversation');
  screen.press(KEY.hotkey);
  await screen.hides('? keys');
  writeFileSync(join(folder, 'tour.gif'), toGif(frames));

  await screen.inPane('/');
  await screen.shows('Speed up the product search');
  screen.paste('roundng');
  await screen.hides('Speed up the product search');
  await frame(/Turn \d/, 0, 'picker');
} finally {
  await cleanUp();
}
