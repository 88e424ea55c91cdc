// The picker and the reader, worked as a person would.
import { join } from 'node:path';
import { execa } from 'execa';
import { CLI } from '../rig/world.ts';

export const CTRL = { l: '\x0c', o: '\x0f', r: '\x12', s: '\x13', t: '\x14', x: '\x18', y: '\x19' };
export const ALT = { r: '\x1br', s: '\x1bs', w: '\x1bw' };

export const leaving = (task) => (scribe) =>
  scribe.todos([{ text: task, status: 'pending' }]).conclude('Paused for lunch.');

export function sessions(world, args = [], options = {}) {
  return world.open(process.execPath, [CLI, 'sessions', ...args], { columns: 80, rows: 24, ...options });
}

export async function openPicker(screen) {
  await screen.shows('use this pane');
  await screen.inPane('/');
}

/** Looks at the query's line alone, since the progress of indexing is counted in the same words. */
export function lists(screen, count) {
  return screen.until(() => screen.lines[1].includes(` ${count} `), `a list of ${count}`);
}

function placeOf(screen, text) {
  const row = screen.lines.findIndex((line) => line.includes(text));
  return { row, column: screen.lines[row].indexOf(text) };
}

export function click(screen, text) {
  const { row, column } = placeOf(screen, text);
  const place = `${column + 1};${row + 1}`;
  screen.press(`\x1b[<0;${place}M\x1b[<0;${place}m`);
}

/** The cell at which `word` stands, within the first `text` on the screen. */
export function cellOf(screen, text, word) {
  const { row, column } = placeOf(screen, text);
  const { active } = screen.terminal.buffer;
  return active.getLine(active.baseY + row).getCell(column + text.indexOf(word));
}

/** Its `text` is what the terminal was last asked to copy. */
export function watchClipboard({ terminal }) {
  const clipboard = { text: '' };
  terminal.parser.registerOscHandler(52, (data) => {
    clipboard.text = Buffer.from(data.split(';')[1], 'base64').toString();
    return true;
  });
  return clipboard;
}

/** `path` is from the main checkout. */
export async function addWorktree({ project, env }, path, branch) {
  await execa('git', ['worktree', 'add', '-b', branch, path], { cwd: project, env, extendEnv: false });
  return join(project, path);
}

/** In the review. Its last line is drawn last, and until then the pane's rows may still be on show. */
export async function selectTask(screen, task) {
  await screen.shows('compact natively');
  click(screen, `☐ ${task}`);
  await screen.shows(`▌ ☐ ${task}`);
}
