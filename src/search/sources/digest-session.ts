import { createHash } from 'node:crypto';
import { Journal } from '../../handoff/edits/journal.ts';
import { shownPath } from '../../handoff/facts/paths.ts';
import { makeItem } from '../../handoff/item.ts';
import type { Handoff, LogRole, Topic } from '../../handoff/model.ts';
import { inReadingOrder } from '../../handoff/topics.ts';
import { BlankSession, HandoffTracker, readWhole } from '../../handoff/tracker.ts';
import type { HandoffOptions } from '../../settings/handoff-options.ts';
import type { SessionEvent } from '../../transcript/events.ts';
import { EmptyTranscript } from '../../transcript/jsonl/read-records.ts';
import type { SessionInfo, SessionSource } from '../../transcript/session-source.ts';
import { type Entry, type Passage, TRAIL_STEP } from '../entry.ts';
import { labelFrom, Passages, passageText } from '../passages.ts';
import type { Digest } from '../record/digests.ts';

/** A shorter prompt is a greeting or a go-ahead, and names nothing. */
const SHORTEST_TITLE = 18;
const REPLIES: readonly LogRole[] = ['conclusion', 'accepted', 'remark'];

/** Reads a transcript once, for both its handoff and its text. Nothing, if no conversation began in it. */
export async function digestSession(
  file: SessionInfo,
  source: SessionSource,
  options: HandoffOptions,
): Promise<Omit<Digest, 'stamp'> | undefined> {
  let [gathered, changed] = [new Passages(), new Set<string>()];
  const onEvent = (event: SessionEvent): void => {
    if (event.type === 'file-change') changed.add(event.path);
    else gathered.take(event);
  };
  const { earlier } = Journal.ofSession(file.id);
  const tracker = new HandoffTracker({ transcript: file.location, earlier, sources: [source], options, onEvent });
  try {
    await tracker.catchUp();
    // The handoff passes over a long session's distant past, as it does everywhere. The text is then read apart.
    if (tracker.hasSkimmed) {
      [gathered, changed] = [new Passages(), new Set()];
      await readWhole(file.location, source, options, onEvent);
    }
  } catch (error) {
    if (error instanceof BlankSession || error instanceof EmptyTranscript) return undefined;
    throw error;
  }
  const { directory, labels } = tracker;
  const files = Array.from(changed, (path): Passage => ['file', passageText(shownPath(path, directory))]);
  const passages = [...gathered.all(), ...files];
  if (passages.length === 0) return undefined;

  const branch = labels.branch && labelFrom(labels.branch);
  const handoff = withBranchAlone(tracker.handoff({ type: 'no-repository' }), branch);
  const said = (topic: Topic): string | undefined => handoff.items.findLast((item) => item.topic === topic)?.text;
  const lastReply = handoff.items.findLast(({ log }) => log && REPLIES.includes(log.role))?.text;
  const opening = passages[0]?.[1] ?? '';
  const request = passages.find(([voice, text]) => voice === 'user' && text.length >= SHORTEST_TITLE)?.[1];
  const entry: Entry = {
    ...{
      kind: 'session',
      id: file.id,
      sessionId: file.id,
      agent: source.agent,
      path: file.location,
      directory,
      branch,
    },
    title: labelFrom(file.title ?? labels.title ?? request ?? said('goal') ?? opening),
    updatedAt: Date.parse(labels.activeAt ?? '') || Math.round(file.modifiedAt),
    lead: labelFrom(lastReply ?? said('latest') ?? said('goal') ?? opening),
    trail: labels.promptKeys?.map((key) => hashOf(key + opening)).join(''),
  };
  return { entry, passages, handoff, activity: tracker.status().activity };
}

/** The working tree of today says nothing of a past session's, so only what the transcript records is kept. */
function withBranchAlone(handoff: Handoff, branch: string | undefined): Handoff {
  const items = handoff.items.filter(({ section }) => section !== 'C');
  if (branch) items.push(makeItem('git', `The session was on branch \`${branch}\`.`, { key: 'branch' }));
  return { ...handoff, items: inReadingOrder(items) };
}

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, TRAIL_STEP);
}
