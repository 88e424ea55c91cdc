#!/usr/bin/env node
import { createRequire } from 'node:module';
import { isOurCommand } from './command-names.ts';

// Launching the agent and starting its session are what people wait for, and load no argument parser.
async function run(args: string[]): Promise<number> {
  if (args[0] === 'memory' && args[1] === 'session-start') {
    const quick: typeof import('./memory-session-start.ts') = createRequire(import.meta.url)('./session-start.cjs');
    if (quick.sessionStartPlainly(args.slice(2))) process.exit(0);
  }
  if (isOurCommand(args)) return (await import('./commands.ts')).runCommand(args);
  return (await import('./run-agent.ts')).runAgent(args);
}

const exitCode = await run(process.argv.slice(2)).catch(async (error: unknown) => {
  const [{ Failure }, { complain }] = await Promise.all([import('../failure.ts'), import('./output.ts')]);
  if (!(error instanceof Failure)) throw error;
  complain(error.message);
  return error.exitCode;
});
// Workers and sockets would keep us alive; what is still to be written goes first.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
process.exit(exitCode);
