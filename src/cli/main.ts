#!/usr/bin/env node
import { isOurCommand } from './command-names.ts';

// Somebody is waiting for the agent or the picker to appear, so neither loads the argument parser.
async function run(args: string[]): Promise<number> {
  if (!isOurCommand(args)) return (await import('./run-agent.ts')).runAgent(args);
  const [command, ...words] = args;
  const isPicker = command === 'sessions' && !words.some((word) => word.startsWith('-'));
  if (isPicker) return (await import('./sessions.ts')).sessions(words);
  return (await import('./commands.ts')).runCommand(args);
}

async function main(args: string[]): Promise<void> {
  const [command, action, ...rest] = args;
  const isSessionStart = command === 'memory' && action === 'session-start';
  if (isSessionStart && (await import('./memory-session-start.ts')).sessionStartPlainly(rest)) return;
  const { exitAfter } = await import('./output.ts');
  await exitAfter(run(args));
}

void main(process.argv.slice(2));
