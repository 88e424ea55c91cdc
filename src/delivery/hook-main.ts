// The program that the agent's hooks run. It relays one call to the wrapper, and never fails the agent.
import type { IncomingMessage } from 'node:http';
import { HOOK_PATH, HOOK_VARIABLES, type HookCall, type HookReply } from './hook-protocol.ts';

/** Long enough to read a huge transcript; short enough that a stuck wrapper does not hang the agent. */
const PATIENCE_MS = 30_000;

async function relay(socketPath: string): Promise<void> {
  const [{ request }, { json, text }] = await Promise.all([import('node:http'), import('node:stream/consumers')]);
  const call: HookCall = { args: process.argv.slice(2), input: await text(process.stdin) };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request({ socketPath, path: HOOK_PATH, method: 'POST', agent: false }, resolve)
      .on('error', reject)
      .end(JSON.stringify(call));
  });
  const { output } = (await json(response)) as HookReply;
  if (output) process.stdout.write(JSON.stringify(output));
}

const socketPath = process.env[HOOK_VARIABLES.socket];
if (socketPath) {
  setTimeout(() => process.exit(0), PATIENCE_MS).unref();
  // Silence means "carry on" to every hook event.
  await relay(socketPath).catch(() => {});
}
