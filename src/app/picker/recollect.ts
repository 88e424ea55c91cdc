import { makeItem } from '../../handoff/item.ts';
import type { HandoffOptions } from '../../handoff/options.ts';
import { renderHandoff } from '../../handoff/render.ts';
import type { Entry } from '../../search/entry.ts';
import { findDigest, readDigest, sessionKey } from '../../search/record/digests.ts';
import { situationOf } from '../../search/situation.ts';
import { readNote } from '../../search/sources/read-note.ts';
import { folderNameFor } from '../../store/files.ts';
import { annotate, type Reading } from '../annotate.ts';
import { readingOfDigest, readRecordedSession } from '../recorded-session.ts';
import { type JournalName, journalCalled } from './journal-name.ts';

/** A past handoff, ready to be reviewed. */
export interface Recollection {
  entry: Entry;
  reading: Reading;
  journal: JournalName;
}

async function stored(entry: Entry): Promise<Recollection> {
  if (entry.kind === 'session') {
    return { entry, reading: readingOfDigest(readDigest(sessionKey(entry))), journal: { session: entry.id } };
  }
  const { handoff, id = folderNameFor(entry.path) } = await readNote(entry);
  return { entry, reading: { handoff, status: { activity: 0, received: [], notices: [] } }, journal: { handoff: id } };
}

async function latest(entry: Entry, options: HandoffOptions): Promise<Recollection> {
  if (entry.kind !== 'session') return stored(entry);
  try {
    const { reading } = await readRecordedSession(entry.path, options);
    return { entry, reading, journal: { session: entry.id } };
  } catch (error) {
    if (!findDigest(sessionKey(entry))) throw error;
    return stored(entry);
  }
}

/** Its age, and what has become of its branch, go in as an item, so that the receiver is told as the user is. */
export async function recollect(entry: Entry, options: HandoffOptions): Promise<Recollection> {
  const [recollection, situation] = await Promise.all([latest(entry, options), situationOf(entry, Date.now())]);
  const { handoff } = recollection.reading;
  handoff.items.unshift(makeItem('git', situation.join(' '), { key: `situation of ${entry.id}` }));
  return recollection;
}

export async function preview(entry: Entry, options: HandoffOptions): Promise<string> {
  const isUnread = entry.kind === 'session' && !findDigest(sessionKey(entry));
  const [{ reading, journal }, situation] = await Promise.all([
    isUnread ? latest(entry, options) : stored(entry),
    situationOf(entry, Date.now()),
  ]);
  const handoff = annotate(reading, journalCalled(journal).annotations);
  const { text } = renderHandoff(handoff, { budget: options.budget, now: new Date(entry.updatedAt) });
  // Of the header, only the goal is for the user.
  const [header = '', ...sections] = text.split(/\n\n(?=## )/);
  const goals = header.match(/^> (?:Goal|Latest instruction): .*(?:\n> {3}.*)*/gm) ?? [];
  const filled = sections.filter((section) => !/^.*\nNone\.(?:\n|$)/.test(section));
  return [[situation.join(' '), ...goals].join('\n').replace(/^> /gm, ''), ...filled].join('\n\n');
}
