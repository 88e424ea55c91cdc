import { REDACTED } from '../../secrets/redact.ts';
import { isProtected, isUsersMessage, recordOf, taskIdOf } from '../item.ts';
import { isAbout, subjectOf } from '../language/words.ts';
import type { Handoff, Item, Marks } from '../model.ts';
import { GAP } from '../render/cuts.ts';
import { inHeader, inReadingOrder } from '../topics.ts';

/** Lays the user's pins, drops, edits and additions over a handoff. */
export function applyMarks(handoff: Handoff, marks: Marks): Handoff {
  if (marks.size === 0) return handoff;
  const finished = new Set(handoff.finished);
  const isFinished = (mark: Item): boolean =>
    finished.has(mark.id) || (mark.kind === 'task' && finished.has(taskIdOf(mark.text)));
  const { placed, used } = placeMarks(handoff.items, marks, isFinished);
  const kept = [...marks.values()]
    .filter((mark) => !used.has(mark))
    // What the user wrote of where it stands, when nothing was known of that, gives way once something is.
    .filter(
      (mark) =>
        mark.origin !== 'added' ||
        mark.topic !== 'standing' ||
        !handoff.items.some(({ topic }) => topic === 'standing'),
    )
    .flatMap((mark) => outliving(mark, isFinished(mark)));
  const retracted = handoff.items.filter(
    (item) => item.topic === 'rule' && (placed.get(item)?.dropped || placed.get(item)?.edited),
  );
  const taken = new Set(
    [...placed].flatMap(([item, mark]) => (item.log && (mark.dropped || mark.edited) ? recordOf(item) : [])),
  );
  const found = handoff.items
    // A goal that the user has pinned stays the goal.
    .filter((item) => item.topic !== 'goal' || placed.has(item) || !kept.some(({ topic }) => topic === 'goal'))
    .map((item) => withoutQuotations(taken, without(retracted, marked(item, placed.get(item)))));
  return { ...handoff, items: inReadingOrder(kept.reduce(withInserted, found)) };
}

/** An entry of the log that has outlived its turn's other steps keeps its place among them. */
function withInserted(items: Item[], item: Item): Item[] {
  const { log, source } = item;
  const isLater = (other: Item): boolean => {
    if (!log || !other.log || other.log.turn !== log.turn) return (other.log?.turn ?? 0) > (log?.turn ?? Infinity);
    return other.source?.transcript === source?.transcript && (other.source?.offset ?? 0) > (source?.offset ?? 0);
  };
  const index = items.findIndex(isLater);
  return items.toSpliced(index < 0 ? items.length : index, 0, item);
}

function familyOf({ id }: Item): string {
  return id.slice(0, id.lastIndexOf('-'));
}

const QUOTING_A_MESSAGE = ['goal', 'latest', 'opening'];
const KNOWN_BY_RECORD = ['message', 'reply', 'command'];

/** Finds each item's mark: by its record for what was said or run, since words recur; then by its id; then by its words. */
function placeMarks(
  items: readonly Item[],
  marks: Marks,
  isFinished: (mark: Item) => boolean,
): { placed: Map<Item, Item>; used: Set<Item> } {
  const placed = new Map<Item, Item>();
  // An item whose id has changed may have two marks. The later holds, and the other is no item of its own.
  const used = new Set<Item>();
  for (const mark of marks.values()) {
    const [family, record] = [familyOf(mark), recordOf(mark)];
    const siblings = items.filter(
      (item) => item.source?.offset === mark.source?.offset && record && recordOf(item) === record,
    );
    const ofFamily = siblings.filter((item) => familyOf(item) === family);
    const peers = mark.log ? items.filter(({ log }) => !log || log.turn === mark.log?.turn) : items;
    const isLike = (item: Item): boolean =>
      !marks.has(item.id) && isAbout(subjectOf(mark.text), subjectOf(item.text.slice(0, item.head)));
    const item =
      (KNOWN_BY_RECORD.includes(family) && ofFamily.length === 1 && ofFamily[0]) ||
      items.find(({ id }) => id === mark.id) ||
      // An item that was recovered from a handoff's text, or that an earlier release worded otherwise, has a new id.
      peers.find(({ section, text }) => section === mark.section && text === mark.text) ||
      // An earlier release made ids of commands before it redacted them.
      withSameCommand(mark, peers) ||
      // An id comes of the item's words, which change when one of them is masked.
      ofFamily.find(({ id, text }) => mark.edited && text.includes(REDACTED) && !marks.has(id)) ||
      (family === 'task' && !isFinished(mark) && ofFamily.length === 1 && ofFamily.find(isLike));
    if (!item) continue;
    placed.set(item, mark);
    used.add(mark);
    // Dropping or editing a message holds for the header's quotation of it, unless that has a mark of its own.
    const isQuoted = family === 'message' && mark.section === 'E' && (inHeader(mark) || mark.dropped || mark.edited);
    const quotations = isQuoted ? siblings.filter((other) => QUOTING_A_MESSAGE.includes(familyOf(other))) : [];
    for (const quotation of quotations) if (!marks.has(quotation.id)) placed.set(quotation, mark);
  }
  return { placed, used };
}

function withSameCommand(mark: Item, items: readonly Item[]): Item | undefined {
  const commandOf = ({ text }: Item): string | undefined => /`[^`]*\[redacted\][^`]*`/.exec(text)?.[0];
  return items.find(
    (item) =>
      familyOf(item) === familyOf(mark) &&
      commandOf(item) !== undefined &&
      (commandOf(item) === commandOf(mark) || recordOf(item) === recordOf(mark)),
  );
}

/** A dropped or reworded rule must not live on where its message is quoted. Only the header is never emptied. */
function without(rules: readonly Item[], item: Item): Item {
  const quotesUser = isUsersMessage(item) || inHeader(item) || (item.kind === 'task' && !item.recorded);
  if (rules.length === 0 || !quotesUser || isProtected(item)) return item;
  const parts = rules.filter(({ text }) => !inHeader(item) || text !== item.text);
  return { ...item, text: parts.reduce((text, rule) => text.replaceAll(rule.text, GAP), item.text) };
}

function withoutQuotations(records: ReadonlySet<string | undefined>, item: Item): Item {
  const gone = item.quotations?.filter((quotation) => records.has(recordOf(quotation))) ?? [];
  if (gone.length === 0 || isProtected(item)) return item;
  const quotations = item.quotations?.filter((quotation) => !gone.includes(quotation));
  return { ...item, quotations, text: gone.reduce((text, { words }) => text.replace(words, GAP), item.text) };
}

function marked(item: Item, mark: Item | undefined): Item {
  if (!mark) return item;
  const { pinned, edited, dropped, delegatedTo, text, section, kind, topic } = mark;
  const origin = mark.origin === 'added' ? 'added' : item.origin;
  const isElsewhere = section !== item.section || (kind === 'rule' && item.kind !== 'rule');
  const moved = edited && isElsewhere && { section, kind, topic, log: undefined, active: false };
  // A brief rewords the goal and the state under the same ids, and what was pinned is the wording.
  const isReworded = inHeader(item) && [item.origin, mark.origin].includes('drafted');
  const hasFaded = item.log && recordOf(item) === recordOf(mark) && text.length > item.text.length;
  const keepsWords = edited || (pinned && (isReworded || hasFaded));
  return {
    ...{ ...item, origin, pinned, edited, dropped },
    ...(delegatedTo && { delegatedTo }),
    ...(keepsWords && { text, origin: mark.origin }),
    ...moved,
  };
}

/** What becomes of a mark on something that the transcript does not yield, or no longer does. */
function outliving(mark: Item, isFinished: boolean): Item[] {
  if (isFinished && mark.kind !== 'rule')
    return mark.pinned && mark.kind === 'task' ? [{ ...mark, active: false, done: true }] : [];
  if (mark.origin === 'added') return [mark];
  if (mark.dropped || !(mark.pinned || mark.edited)) return [];
  if (!inHeader(mark) || (mark.topic === 'goal' && mark.pinned)) return [mark];
  // The header speaks of now, so what the user wrote there of an earlier moment becomes a note.
  return [{ ...mark, kind: 'note', topic: 'insight' }];
}
