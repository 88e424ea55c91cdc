import { loadSources } from '../agents/registry.ts';
import { readGitState } from '../git/git-state.ts';
import type { Annotations, Snapshot } from '../handoff/edits/annotations.ts';
import { Journal } from '../handoff/edits/journal.ts';
import { Failure } from '../platform/failure.ts';
import type { HandoffOptions } from '../settings/handoff-options.ts';
import { findSession } from '../transcript/find-session.ts';
import type { LastMessage, SessionSource } from '../transcript/session-source.ts';
import { addressOf } from './reading/address.ts';
import { type Digest, findDigest, sessionKey } from './record/digests.ts';

/** A transcript's path, or the digest of a session whose transcript the agent has deleted. */
async function locate(target: string | undefined, sources: SessionSource[]): Promise<string | Digest> {
  const { path, id = '' } = await addressOf(target);
  const location = path ?? (await findSession(sources, process.env, { id }))?.location;
  if (location) return location;
  const digest = sources.map(({ agent }) => findDigest(sessionKey({ agent, id }))).find(Boolean);
  if (digest) return digest;
  throw new Failure(`There is no file or session "${target}".`);
}

export function snapshotOfDigest({ handoff, activity, entry }: Digest): Snapshot {
  const origin = { ...handoff.origin, transcript: '' };
  const notices = [`The transcript ${entry.path} is gone. This handoff is from what was kept of it.`];
  return { handoff: { ...handoff, origin }, status: { activity, received: [], notices } };
}

/** Reads a session that is not running under us: by its transcript, by its id, or this directory's latest. */
export async function readRecordedSession(
  target: string | undefined,
  options: HandoffOptions,
  lastMessage?: LastMessage,
): Promise<{ snapshot: Snapshot; annotations: Annotations }> {
  const [sources, { HandoffTracker }] = await Promise.all([loadSources(), import('../handoff/tracker.ts')]);
  const transcript = await locate(target, sources);
  if (typeof transcript !== 'string') {
    return { snapshot: snapshotOfDigest(transcript), annotations: Journal.ofSession(transcript.entry.id).annotations };
  }
  let tracker = new HandoffTracker({ transcript, sources, options });
  await tracker.catchUp(lastMessage);
  // Only the transcript says which session it is, and only that session's journal says what came before it.
  const { earlier, undone, annotations } = Journal.ofSession(tracker.sessionId);
  if (earlier.length + undone.length > 0) {
    tracker = new HandoffTracker({ transcript, earlier, undone, sources, options });
    await tracker.catchUp(lastMessage);
  }
  const handoff = tracker.handoff(await readGitState(tracker.directory));
  return { snapshot: { handoff, status: tracker.status() }, annotations };
}
