import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { argumentsOf, callingAgent } from '../../src/platform/processes.ts';

const WAIT = ['-e', 'console.log(); process.stdin.resume()', '--'];

async function running(argv0, args) {
  const child = spawn(process.execPath, [...WAIT, ...args], { argv0 });
  onTestFinished(() => void child.kill());
  await once(child.stdout, 'data');
  return child.pid;
}

test('a program in a folder with spaces gives no part of its path as an argument', async () => {
  const args = argumentsOf(await running('/opt/my own tools/codex', ['exec']));
  expect([args[0], args.at(-1)]).toEqual(['-e', 'exec']);
});

test.skipIf(!existsSync('/proc/self'))('a prompt stays one argument, whatever it mentions', async () => {
  const pid = await running('codex', ['review the app-server code', '']);
  expect(argumentsOf(pid)).toEqual([...WAIT, 'review the app-server code', '']);
  expect(callingAgent(pid)).toEqual({ pid, shared: false });
  expect(callingAgent(await running('codex', ['app-server'])).shared).toBe(true);
});

test.each(['-zsh', '/opt/my own tools/bash'])('the caller is looked for behind the shell %s', async (shell) => {
  expect(callingAgent(await running(shell, [])).pid).toBe(process.pid);
});
