import { waitUntil } from '../../platform/wait-until.ts';
import type { Agent } from '../agent.ts';
import type { SessionRef } from '../agent-event.ts';

/** An agent tells us of a compaction before its last reply is on disk. It writes about every tenth of a second. */
export const FLUSH_TIMEOUT_MS = 1500;

export const ANOTHER_CONVERSATION = 'The transcript that we follow is not that of this conversation.';

/**
 * Why a handoff made from this transcript must not replace its conversation, if there is a reason.
 * `lastMessage` is a piece of the last message's record, where the agent has told us of one.
 */
export async function doubtAbout(
  agent: Agent,
  { transcript }: SessionRef,
  lastMessage = '',
): Promise<string | undefined> {
  const source = await agent.loadSource();
  const isWritten = (): Promise<boolean> => source.holds(transcript, lastMessage).catch(() => false);
  if (await waitUntil(isWritten, AbortSignal.timeout(FLUSH_TIMEOUT_MS))) return undefined;
  return source.measure(transcript)
    ? "The transcript lacks this conversation's last message."
    : 'This conversation has no transcript.';
}
