// Pieces of a working session that many tests share.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { AGENT_BINARIES } from './world.ts';

export const REQUEST = 'Add discount codes. Never use floats for money.';
export const TASK = 'Reject expired codes at checkout';
/** Printed by a command that does not hold it, so it is found only where tool output is. */
export const OLD_OUTPUT = 'OLD-42-OUTPUT';
/** Enough for each agent to compact by itself. */
export const FULL = { claude: 390_000, codex: 255_000, opencode: 390_000, pi: 390_000 };
/** In every request for a brief. */
export const BRIEF_CUE = '"deadEnds"';
export const GOAL = 'Let shoppers redeem discount codes';
export const BRIEF = JSON.stringify({ goal: GOAL, state: 'The rate is in.' });

export function scriptWork({ model, project }) {
  model.on(
    REQUEST,
    { create: { path: join(project, 'src/discount.js'), content: 'exports.rate = 15;\n' } },
    { run: 'echo OLD-$((40+2))-OUTPUT' },
    {
      say: `The rate is in.\n\nNext steps:\n1. ${TASK}\n2. Document the codes\n\nFirst part finished.`,
      tokens: 40_000,
    },
  );
}

/** One turn that leaves a changed file, some tool output and two open tasks. */
export async function work(world, screen) {
  scriptWork(world);
  await screen.converse(REQUEST, 'First part finished.');
  // The agent writes its last reply to the transcript a moment after it shows it.
  if (screen.pane) await screen.paneShows('Document the codes');
}

let prompts = 0;

/** Sends one more prompt, and resolves to all that the model is given with it. */
export async function nextRequest({ model }, screen) {
  const number = ++prompts;
  model.on(`probe ${number}.`, `Probed ${number}.`);
  await screen.converse(`Status probe ${number}.`, `Probed ${number}.`);
  return (await model.hears(`probe ${number}.`)).text;
}

export function countHandoffs(text) {
  return text.split('# Session handoff - ').length - 1;
}

export function expectOneWholeHandoff(text) {
  expect(countHandoffs(text)).toBe(1);
  expect(text.match(/^## [A-E]\. /gm).sort()).toEqual(['## A. ', '## B. ', '## C. ', '## D. ', '## E. ']);
}

/** A promise that the test settles, for a model that keeps the agent waiting. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

export function filesUnder(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

export function savedHandoffs({ data }) {
  return filesUnder(join(data, 'handoffs'))
    .sort()
    .map((path) => JSON.parse(readFileSync(path, 'utf8')));
}

/** Claude Code with our classic hooks but no mod, as older versions run it. Returns the arguments that choose it. */
export function withoutMod({ root }) {
  const path = join(root, 'bin', 'claude-without-mod');
  mkdirSync(join(root, 'bin'), { recursive: true });
  const script = `#!/bin/sh
[ "$1" = --plugin-dir ] && echo 'export function register() {}' > "$2/hooks/mod.js"
exec '${join(AGENT_BINARIES, 'claude')}' "$@"
`;
  writeFileSync(path, script, { mode: 0o755 });
  return ['--claude-bin', path];
}

/** What the model is given beside the handoff, whose log quotes outputs. */
export function besideHandoff(text) {
  return text.replace(/# Session handoff - [\s\S]*?\nEnd of handoff\./g, '');
}

/** Writes a file in a folder, with any folders that it needs. */
export function put(folder, path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), typeof content === 'string' ? content : JSON.stringify(content), { mode: 0o755 });
  return join(folder, path);
}

/** Mounts that give Claude Code these managed settings, in a layer over /etc. */
export function managedSettings({ root }, settings, name = 'managed-settings.json') {
  put(root, `etc/claude-code/${name}`, settings);
  return `mount -t overlay overlay -o lowerdir=${root}/etc:/etc /etc`;
}

/** Accepts the review of a /compact, and resolves to all that the model is given next. */
export async function handOff(world, screen) {
  const before = savedHandoffs(world).length;
  await screen.review();
  await screen.leaveReview();
  await screen.until(() => savedHandoffs(world).length > before, 'the handoff to be saved');
  await screen.paneShows(/delivered, |armed: /);
  return nextRequest(world, screen);
}

/** One short turn. */
export function mention({ model }, screen, subject) {
  model.on(`Count the ${subject}`, `The ${subject} are counted.`);
  return screen.converse(`Count the ${subject}`, `The ${subject} are counted.`);
}
