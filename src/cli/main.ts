#!/usr/bin/env node
import { isOurCommand } from './command-names.ts';
import { exitAfter } from './output.ts';

// Somebody is waiting for the agent or the picker to appear, so neither loads the argument parser.
async function run(args: string[]): Promise<number> {
  if (!isOurCommand(args)) return (await import('./run-agent.ts')).runAgent(args);
  const [command, ...words] = args;
  const isPicker = command === 'sessions' && !words.some((word) => word.startsWith('-'));
  if (isPicker) return (await import('./sessions.ts')).sessions(words);
  return (await import('./commands.ts')).runCommand(args);
}

void exitAfter(run(process.argv.slice(2)));
