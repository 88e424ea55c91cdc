// The program that the agent's hooks run: `launch` for a wrapper's own, or `agent[/variant]` for an installed one.
// It never fails the agent: silence means "carry on" to every event.
import { readFileSync } from 'node:fs';
import { parseHookEvent } from '../agents/hooks/hook-event.ts';
import {
  HOOK_PATH,
  HOOK_VARIABLES,
  type HookReply,
  OWNER_PATH,
  type OwnerReply,
} from '../agents/hooks/hook-protocol.ts';
import { askSocket } from '../platform/ask-socket.ts';
import { messageOf } from '../platform/failure.ts';
import { logHookTrouble } from '../store/hook-log.ts';

/** Long enough to read a huge transcript. A wrapper, which may be holding a review, keeps its own time. */
const PATIENCE_MS = 50_000;

async function respond(caller: string): Promise<object | undefined> {
  const input = readFileSync(0, 'utf8');
  const event = parseHookEvent(input);
  if (!event) return undefined;
  const socket = process.env[HOOK_VARIABLES.socket];
  if (caller === 'launch') return socket ? (await askSocket<HookReply>(socket, HOOK_PATH, event)).output : undefined;

  setTimeout(() => {
    logHookTrouble(`${event.nameInAgent} took more than ${PATIENCE_MS / 1000} seconds`);
    process.exit(0);
  }, PATIENCE_MS).unref();
  const [agent = '', variant] = caller.split('/');
  const question = { agent, event };
  const owner = socket ? await askSocket<OwnerReply>(socket, OWNER_PATH, question).catch(() => undefined) : undefined;
  if (owner?.hosted) return undefined;
  const { respondUnattended } = await import('../hosts/hooks/main.ts');
  return respondUnattended(agent, event, variant);
}

respond(process.argv[2] ?? '')
  .then((output) => output && process.stdout.write(JSON.stringify(output)))
  .catch((error: unknown) => logHookTrouble(messageOf(error)));
