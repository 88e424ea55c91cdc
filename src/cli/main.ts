#!/usr/bin/env node
import { Failure } from '../failure.ts';
import { isOurCommand } from './command-names.ts';
import { complain } from './output.ts';

// Launching the agent is the common case, and loads no argument parser.
async function run(args: string[]): Promise<number> {
  if (isOurCommand(args)) return (await import('./commands.ts')).runCommand(args);
  return (await import('./run-agent.ts')).runAgent(args);
}

const exitCode = await run(process.argv.slice(2)).catch((error: unknown) => {
  if (!(error instanceof Failure)) throw error;
  complain(error.message);
  return error.exitCode;
});
// Workers and sockets would keep us alive; what is still to be written goes first.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
process.exit(exitCode);
