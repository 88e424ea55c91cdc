// Stands where the agent would, and does nothing but echo, repaint or flood, so that the wrapper is all that is measured.
import { execSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ECHOES, FLOOD_BYTES, FRAME_SIGNS, FRAMES, KEYS, Order, Sign } from './signs.ts';

const WORDS = 'let cart total await price return for of discount code expires if throw'.split(' ');
const { stdin, stdout, env, argv } = process;
const rows = stdout.rows - 4;
const prompt = `\x1b[${rows + 2};1H> `;

/** About a hundred columns, with every second word in a colour, and no two lines alike. */
function lineOfCode(number: number): string {
  let state = number;
  const roll = (sides: number): number => {
    state = (state * 48271 + 11) % 2147483647;
    return (state >> 4) % sides;
  };
  const word = (): string => WORDS[roll(WORDS.length)] ?? '';
  return Array.from({ length: 9 }, () => `\x1b[38;5;${17 + roll(214)}m${word()}\x1b[0m ${word()}`).join(' ');
}

const LINES = Array.from({ length: 4096 }, (_, number) => lineOfCode(number * 7919));

function page(first: number): string {
  return LINES.slice(first, first + rows).reduce((all, line, row) => `${all}\x1b[${row + 1};1H${line}\x1b[K`, '');
}

async function repaint(): Promise<void> {
  const start = performance.now();
  for (let frame = 1; frame <= FRAMES; frame++) {
    stdout.write(`\x1b[?2026h${page(frame)}${prompt}${FRAME_SIGNS[frame % FRAME_SIGNS.length]}\x1b[?2026l`);
    await sleep(Math.max(0, start + (frame * 1000) / 60 - performance.now()));
  }
  stdout.write(prompt + Sign.repainted);
}

const flood = Buffer.alloc(FLOOD_BYTES, `${LINES.join('\n')}\n`);

/** Tells the wrapper of a transcript to follow, as Claude Code does: through the hook in the plugin it was given. */
function startSession(transcript: string): void {
  const plugin = argv[argv.indexOf('--plugin-dir') + 1] ?? '';
  const { hooks } = JSON.parse(readFileSync(join(plugin, 'hooks/hooks.json'), 'utf8'));
  const session = { session_id: env.BENCH_SESSION, transcript_path: transcript, cwd: process.cwd() };
  const input = JSON.stringify({ ...session, hook_event_name: 'SessionStart', source: 'resume' });
  execSync(hooks.SessionStart[0].hooks[0].command, { input, env: { ...env, CLAUDE_PID: String(process.pid) } });
}

/** Makes the call that the mod makes for /compact. */
function compact(): void {
  const held = { transcript: env.BENCH_TRANSCRIPT, lastIds: [], replyIds: [] };
  stdout.write(`${prompt} `);
  request({ socketPath: env.HANDOFF_SOCKET, path: '/mod/compact', method: 'POST' }, (response) => {
    response.resume();
    stdout.write(prompt + Sign.answered);
  }).end(JSON.stringify({ trigger: 'manual', sessionId: env.BENCH_SESSION, ...held }));
}

stdin.setRawMode(true).on('data', (typed) => {
  for (const key of typed.toString()) {
    if (KEYS.includes(key)) stdout.write(prompt + ECHOES[KEYS.indexOf(key)]);
    if (key === Order.repaint) void repaint();
    if (key === Order.compact) compact();
    if (key === Order.quit) process.exit(0);
    if (key === Order.flood) {
      stdout.write('\x1b[2J');
      stdout.write(flood.subarray(0, flood.lastIndexOf('\n') + 1));
      stdout.write(Sign.flooded);
    }
  }
});
writeFileSync(join(env.TMPDIR ?? '', 'agent-pid'), String(process.pid));
if (env.BENCH_TRANSCRIPT) startSession(env.BENCH_TRANSCRIPT);
stdout.write(`\x1b[2J${page(0)}${prompt}${Sign.ready}`);
