// The program that the agent's hooks run: `launch` for a wrapper's own, or `agent[/variant]` for an installed one.
// It never fails the agent: silence means "carry on" to every event.

import { readFileSync } from 'node:fs';
import {
  HOOK_PATH,
  HOOK_VARIABLES,
  type HookReply,
  OWNER_PATH,
  type OwnerReply,
} from '../agents/hooks/hook-protocol.ts';
import { withTranscript } from '../agents/hooks/locate.ts';
import { agentCalled } from '../agents/registry.ts';
import { askSocket } from '../platform/ask-socket.ts';
import { messageOf } from '../platform/failure.ts';
import { callingAgent } from '../platform/processes.ts';
import { logHookTrouble } from '../store/hook-log.ts';

/** Long enough to read a huge transcript. A wrapper, which may be holding a review, keeps its own time. */
const TIMEOUT_MS = 50_000;

async function respond(caller: string): Promise<object | undefined> {
  // An earlier release's wrapper names no agent, and had every payload read as Codex's are.
  const [id, variant] = (caller === 'launch' ? (process.env[HOOK_VARIABLES.agent] ?? 'codex') : caller).split('/');
  const agent = agentCalled(id);
  const dialect = agent.dialect?.(variant);
  const call = dialect?.parse(readFileSync(0, 'utf8'));
  const event = call && (await withTranscript(agent, { ...call, caller: callingAgent().pid }));
  if (!dialect || !event) return undefined;
  const socket = process.env[HOOK_VARIABLES.socket];
  if (caller === 'launch') return socket ? (await askSocket<HookReply>(socket, HOOK_PATH, event)).output : undefined;

  setTimeout(() => {
    logHookTrouble(`${event.nameInAgent} took more than ${TIMEOUT_MS / 1000} seconds`);
    process.exit(0);
  }, TIMEOUT_MS).unref();
  const question = { agent: agent.id, event };
  const owner = socket ? await askSocket<OwnerReply>(socket, OWNER_PATH, question).catch(() => undefined) : undefined;
  if (owner?.hosted) return owner.output;
  const { respondUnattended } = await import('../hosts/hooks/main.ts');
  return respondUnattended(agent, dialect, event);
}

respond(process.argv[2] ?? '')
  .then((output) => output && process.stdout.write(JSON.stringify(output)))
  .catch((error: unknown) => logHookTrouble(messageOf(error)));
