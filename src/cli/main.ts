#!/usr/bin/env node
import { isOurCommand } from './command-names.ts';

// Launching the agent is the common case, and loads no argument parser.
async function run(args: string[]): Promise<number> {
  if (!isOurCommand(args)) return (await import('./run-agent.ts')).runAgent(args);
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
