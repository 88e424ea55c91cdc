import { existsSync } from 'node:fs';
import { execa } from 'execa';
import { oneLine, plainText } from '../text/plain-text.ts';
import type { HeadlessCall } from './agent.ts';

export interface HeadlessRun {
  stdout: string;
  /** Why there is no answer, should `stdout` hold none. */
  complaint: string;
}

/** Runs an agent to its end, with the prompt on its standard input. */
export async function runHeadless(
  call: HeadlessCall,
  args: readonly string[],
  env: NodeJS.ProcessEnv = {},
): Promise<HeadlessRun> {
  const { executable, directory, prompt, signal } = call;
  const { stdout, stderr, shortMessage } = await execa(executable, args, {
    cwd: existsSync(directory) ? directory : undefined,
    env,
    input: prompt,
    cancelSignal: signal,
    reject: false,
  });
  signal.throwIfAborted();
  const lastWords = stderr.trim().split('\n').at(-1) || shortMessage || 'it gave no answer';
  return { stdout, complaint: oneLine(plainText(lastWords)) };
}
