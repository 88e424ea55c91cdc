import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { loadTranscriptFormats } from '../agents/registry.ts';
import { readGitState } from '../git/git-state.ts';
import type { Reading } from '../handoff/edits/annotate.ts';
import type { Annotations } from '../handoff/edits/annotations.ts';
import { Journal } from '../handoff/edits/journal.ts';
import { Failure } from '../platform/failure.ts';
import type { HandoffOptions } from '../settings/handoff-options.ts';
import { findSession } from '../transcript/find-session.ts';
import type { TranscriptFormat } from '../transcript/jsonl/transcript-format.ts';
import { type Digest, findDigest, sessionKey } from './record/digests.ts';

/** A transcript's path, or the digest of a session whose transcript the agent has deleted. */
async function locate(target: string | undefined, formats: TranscriptFormat[]): Promise<string | Digest> {
  // A path that leads nowhere is left for the reader, which says what is wrong with it.
  if (target !== undefined && (existsSync(target) || /[\\/.]/.test(target))) return resolve(target);
  const wanted = target === undefined ? { directory: process.cwd() } : { id: target };
  const found = await findSession(formats, process.env, wanted);
  if (found) return found;
  if (target === undefined)
    throw new Failure(`No session has run in ${process.cwd()}. Name a transcript or a session id.`);
  const digest = formats.map(({ agent }) => findDigest(sessionKey({ agent, id: target }))).find(Boolean);
  if (digest) return digest;
  throw new Failure(`There is no file or session "${target}".`);
}

export function readingOfDigest({ handoff, activity, entry }: Digest): Reading {
  const origin = { ...handoff.origin, transcript: '' };
  const notices = [`The transcript ${entry.path} is gone. This handoff is from what was kept of it.`];
  return { handoff: { ...handoff, origin }, status: { activity, received: [], notices } };
}

/** Reads a session that is not running under us: by its transcript, by its id, or this directory's latest. */
export async function readRecordedSession(
  target: string | undefined,
  options: HandoffOptions,
): Promise<{ reading: Reading; annotations: Annotations }> {
  const [formats, { HandoffTracker }] = await Promise.all([loadTranscriptFormats(), import('../handoff/tracker.ts')]);
  const transcript = await locate(target, formats);
  if (typeof transcript !== 'string') {
    return { reading: readingOfDigest(transcript), annotations: Journal.ofSession(transcript.entry.id).annotations };
  }
  let tracker = new HandoffTracker({ transcript, formats, options });
  await tracker.catchUp();
  // Only the transcript says which session it is, and only that session's journal says what came before it.
  const { earlier, annotations } = Journal.ofSession(tracker.sessionId);
  if (earlier.length > 0) {
    tracker = new HandoffTracker({ transcript, earlier, formats, options });
    await tracker.catchUp();
  }
  const handoff = tracker.handoff(await readGitState(tracker.directory));
  return { reading: { handoff, status: tracker.status() }, annotations };
}
