import { annotate, type Snapshot, snapshotOf } from '../handoff/edits/annotations.ts';
import { makeItem } from '../handoff/item.ts';
import { type Item, SECTION_IDS } from '../handoff/model.ts';
import { inPrintedOrder, renderHandoff } from '../handoff/render/render.ts';
import { inHeader, TOPICS, topicOf } from '../handoff/topics.ts';
import { Failure } from '../platform/failure.ts';
import type { HandoffOptions } from '../settings/handoff-options.ts';
import { folderNameFor } from '../store/files.ts';
import { oneLine } from '../text/plain-text.ts';
import { shorten } from '../text/shorten.ts';
import type { Entry } from './entry.ts';
import { type JournalName, journalCalled } from './journal-name.ts';
import { peekDigest, readDigest, sessionKey } from './record/digests.ts';
import { readRecordedSession, snapshotOfDigest } from './recorded-session.ts';
import { situationOf } from './situation.ts';
import { readNote } from './sources/read-note.ts';

const GOAL_IN_PREVIEW = 140;

/** A past handoff, ready to be reviewed. */
export interface PastHandoff extends Past {
  /** Its age, and what has become of its branch: an item, so that the receiver is told as the user is. */
  situation: Item;
}

interface Past {
  entry: Entry;
  snapshot: Snapshot;
  journal: JournalName;
}

async function stored(entry: Entry): Promise<Past> {
  if (entry.kind === 'session') {
    return { entry, snapshot: snapshotOfDigest(readDigest(sessionKey(entry))), journal: { session: entry.id } };
  }
  const { handoff, id = folderNameFor(entry.path) } = await readNote(entry);
  return { entry, snapshot: snapshotOf(handoff), journal: { handoff: id } };
}

async function latest(entry: Entry, options: HandoffOptions): Promise<Past> {
  if (entry.kind !== 'session') return stored(entry);
  if (entry.path === '') throw new Failure('No conversation has begun there yet.');
  try {
    const { snapshot } = await readRecordedSession(entry.path, options);
    return { entry, snapshot, journal: { session: entry.id } };
  } catch (error) {
    if (!peekDigest(sessionKey(entry))) throw error;
    return stored(entry);
  }
}

export async function recollect(entry: Entry, options: HandoffOptions): Promise<PastHandoff> {
  const [past, sentences] = await Promise.all([latest(entry, options), situationOf(entry, Date.now())]);
  return { ...past, situation: makeItem('git', sentences.join(' '), { key: `situation of ${entry.id}` }) };
}

export async function preview(entry: Entry, options: HandoffOptions): Promise<string> {
  const isUnread = entry.kind === 'session' && !peekDigest(sessionKey(entry));
  const [{ snapshot, journal }, situation] = await Promise.all([
    isUnread ? latest(entry, options) : stored(entry),
    situationOf(entry, Date.now()),
  ]);
  const handoff = annotate(snapshot, journalCalled(journal).annotations);
  const rendering = renderHandoff(handoff, { budget: options.budget, now: new Date(entry.updatedAt) });
  const items = inPrintedOrder(handoff.items);
  const goals = items
    .filter(inHeader)
    .map((item) => `${TOPICS[topicOf(item)].label}: ${shorten(oneLine(item.text), GOAL_IN_PREVIEW)}`);
  // The header is for the receiver, and the row already names the branch.
  const shown = new Set(items.filter((item) => !inHeader(item) && item.section !== 'C').map(({ section }) => section));
  const sections = SECTION_IDS.flatMap((section, index) => (shown.has(section) ? [rendering.sections[index]] : []));
  return [[situation.join(' '), ...goals].join('\n'), ...sections].join('\n\n');
}
