#!/usr/bin/env node
import { isOurCommand } from './command-names.ts';
import { exitAfter } from './output.ts';

// Somebody is waiting for the agent to appear, and its arguments are not for our parser.
async function run(args: string[]): Promise<number> {
  if (!isOurCommand(args)) return (await import('./run-agent.ts')).runAgent(args);
  return (await import('./commands.ts')).runCommand(args);
}

void exitAfter(run(process.argv.slice(2)));
