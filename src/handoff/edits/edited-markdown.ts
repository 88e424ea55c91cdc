import { Failure } from '../../platform/failure.ts';
import { redact } from '../../secrets/redact.ts';
import { oneLine, plainText } from '../../text/plain-text.ts';
import { withPlainSpaces } from '../../text/sentences.ts';
import { idOf, makeItem } from '../item.ts';
import { likenessOf, similarity } from '../language/similarity.ts';
import { coverage, subjectOf } from '../language/words.ts';
import type { Handoff, Item, Rendering, Topic } from '../model.ts';
import { type Entry, readOutline } from '../render/markdown.ts';
import { inPrintedOrder } from '../render/render.ts';
import { inHeader, TOPICS } from '../topics.ts';

/** Below this, a new entry is taken for an addition and not for a rewording of one that went. */
const REWORDED = 0.5;

interface Shown {
  item: Item;
  entry: Entry;
}

/** The marks that turn a handoff into the text that the user saved in their editor. */
export function marksFromMarkdown(handoff: Handoff, rendering: Rendering, edited: string): Item[] {
  const before = readOutline(rendering.text);
  const after = readOutline(withPlainSpaces(plainText(edited.replace(/^\ufeff/, ''))));
  if (after.sections.size === 0) {
    throw new Failure('The edited text has none of the headings "## A." to "## E.", so nothing was changed.');
  }
  const printed = inPrintedOrder(handoff.items).filter(({ id }) => rendering.fates[id] !== 'left-out');
  const shown = printed.flatMap((item, index): Shown[] => {
    const entry = before.entries[index];
    return entry ? [{ item, entry }] : [];
  });
  const successors = pair(shown, after.entries);
  const paired = new Set(successors.values());

  const changed = shown.flatMap((old) => {
    const entry = successors.get(old);
    // With its heading deleted, an entry falls under the one above without having been moved.
    return entry ? changeOf(old, entry, after.sections.has(old.item.section)) : [{ ...old.item, dropped: true }];
  });
  const typedInHeader = after.header.filter((line) => !before.header.some((old) => resemblance(old, line) >= REWORDED));
  const added = [
    ...after.entries.filter((entry) => !paired.has(entry) && !entry.ticked),
    ...typedInHeader.filter(Boolean).map((text) => ({ topic: 'rule' as const, text, pinned: false })),
  ];
  return [...changed, ...added.map(addition)];
}

/** Finds what became of each entry: first those that are as they were, then the likeliest rewordings. */
function pair(shown: readonly Shown[], entries: readonly Entry[]): Map<Shown, Entry> {
  const successors = new Map<Shown, Entry>();
  const free = new Map(entries.map((entry) => [entry, oneLine(entry.text)]));
  const join = (old: Shown, entry: Entry | undefined): void => {
    if (entry && !successors.has(old) && free.delete(entry)) successors.set(old, entry);
  };
  for (const anywhere of [false, true]) {
    for (const old of shown.filter((candidate) => !successors.has(candidate))) {
      const words = oneLine(old.entry.text);
      join(old, [...free].find(([entry, text]) => text === words && (anywhere || isInPlace(entry, old.entry)))?.[0]);
    }
  }
  const candidates = shown
    .filter((old) => !successors.has(old))
    .flatMap((old) =>
      [...free.keys()]
        .filter(({ topic }) => topic === old.entry.topic)
        .map((entry) => ({
          old,
          entry,
          score: inHeader(old.item) ? 1 : resemblance(old.entry.text, entry.text),
        })),
    );
  for (const { old, entry, score } of candidates.sort((a, b) => b.score - a.score)) {
    if (score >= REWORDED) join(old, entry);
  }
  return successors;
}

function isInPlace(entry: Entry, old: Entry): boolean {
  return entry.topic === old.topic && entry.turn === old.turn && entry.speaker === old.speaker;
}

/** What the user adds to the log, or moves there, belongs to no turn. */
function outsideLog(topic: Topic): Topic {
  return topic === 'log' ? 'insight' : topic;
}

function resemblance(old: string, edited: string): number {
  return Math.max(similarity(likenessOf(old), likenessOf(edited)), coverage(subjectOf(old), subjectOf(edited)));
}

function changeOf({ item, entry: was }: Shown, entry: Entry, canMove: boolean): Item[] {
  if (entry.ticked && !was.ticked) return [{ ...item, dropped: true }];
  const { section, kind } = TOPICS[entry.topic];
  const reworded = oneLine(entry.text) !== oneLine(was.text) && { text: redact(entry.text), edited: true };
  const moved = canMove &&
    section !== item.section && { section, kind, topic: outsideLog(entry.topic), log: undefined, edited: true };
  const repinned = entry.pinned !== was.pinned && { pinned: entry.pinned };
  return reworded || moved || repinned ? [{ ...item, ...reworded, ...moved, ...repinned }] : [];
}

function addition({ topic, text, pinned }: Pick<Entry, 'topic' | 'text' | 'pinned'>): Item {
  return { ...makeItem(outsideLog(topic), text), id: idOf('added', topic + text), origin: 'added', pinned };
}
