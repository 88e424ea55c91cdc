// The built product in a real pty, round a real program.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { Screen } from '../../rig/screen.ts';
import { CLI } from '../../rig/world.ts';
import { prepareForComparing, watchModes } from './emulated.ts';

const PUPPET = fileURLToPath(new URL('puppet.mjs', import.meta.url));

/** The product shows its pane in the first of these terminals, and hides it in the second. */
export const LAYOUTS = [
  ['shown', { columns: 120, rows: 24 }],
  ['hidden', { columns: 80, rows: 24 }],
];

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'terminal-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Adds to a screen the raw output, the modes left changed, and the keyboard protocols. */
export function observe(screen) {
  prepareForComparing(screen.terminal);
  screen.raw = '';
  screen.pty.onData((data) => {
    screen.raw += data;
  });
  screen.changedModes = watchModes(screen.terminal);
  return screen;
}

export function open([command, ...args], { env, ...size } = LAYOUTS[0][1]) {
  const home = scratchFolder();
  const PATH = `${dirname(process.execPath)}:${process.env.PATH}`;
  const everything = {
    HOME: home,
    TMPDIR: home,
    PATH,
    TERM: 'xterm-256color',
    LANG: 'C.UTF-8',
    PS1: 'shell> ',
    ...env,
  };
  const screen = observe(new Screen(command, args, { cwd: home, env: everything, ...size }));
  onTestFinished(async () => {
    if (screen.exitCode === undefined) screen.pty.kill('SIGHUP');
    await screen.exited;
  });
  return Object.assign(screen, { home });
}

export const wrapped = (...command) => [process.execPath, CLI, 'wrap', '--', ...command];
export const asShellText = (command) => command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');

/** `launch` is given the puppet's command line, and opens a screen with it. */
export async function withPuppet(launch) {
  const path = join(scratchFolder(), 'puppet');
  const server = createServer().listen(path);
  onTestFinished(() => void server.close());
  const screen = launch([process.execPath, PUPPET, path]);
  const [socket] = await once(server, 'connection');
  const puppet = { typed: '', print: (output) => socket.write(output), quit: () => socket.end() };
  socket.setEncoding('utf8').on('error', () => {});
  socket.on('data', (text) => {
    puppet.typed += text;
  });
  return { screen, puppet };
}

/** The first column of the pane, or the whole width without one. */
export function agentColumnsOf({ terminal }) {
  const top = terminal.buffer.active.getLine(terminal.buffer.active.baseY);
  const columns = Array.from({ length: terminal.cols }, (_, column) => column);
  return columns.find((column) => top.translateToString(true, column).startsWith('╭─ Handoff')) ?? terminal.cols;
}

/** The living processes of a group. */
export async function processesInGroup(leader) {
  const { stdout } = await execa('ps', ['-A', '-o', 'pgid=,stat=,command=']);
  return stdout.split('\n').filter((line) => new RegExp(`^ *${leader} +[^Z ]`).test(line));
}

export const readFrom = ({ home }, name) => readFileSync(join(home, name), 'utf8');
