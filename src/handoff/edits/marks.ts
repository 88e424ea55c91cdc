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
  const placed = placeMarks(handoff.items, marks, isFinished);
  const used = new Set(placed.values());
  const kept = [...marks.values()]
    .filter((mark) => !used.has(mark))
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
  const items = [...found, ...kept].sort((a, b) => (a.log?.turn ?? 0) - (b.log?.turn ?? 0));
  return { ...handoff, items: inReadingOrder(items) };
}

function familyOf({ id }: Item): string {
  return id.slice(0, id.lastIndexOf('-'));
}

const QUOTING_A_MESSAGE = ['goal', 'latest', 'opening'];
const KNOWN_BY_RECORD = ['message', 'reply', 'command'];

/** Finds each item's mark: by its record for what was said or run, since words recur; then by its id; then by its words. */
function placeMarks(items: readonly Item[], marks: Marks, isFinished: (mark: Item) => boolean): Map<Item, Item> {
  const placed = new Map<Item, Item>();
  for (const mark of marks.values()) {
    const [family, record] = [familyOf(mark), recordOf(mark)];
    const siblings = items.filter(
      (item) => item.source?.offset === mark.source?.offset && record && recordOf(item) === record,
    );
    const ofFamily = siblings.filter((item) => familyOf(item) === family);
    const isLike = (item: Item): boolean =>
      !marks.has(item.id) && isAbout(subjectOf(mark.text), subjectOf(item.text.slice(0, item.head)));
    const item =
      (KNOWN_BY_RECORD.includes(family) && ofFamily.length === 1 && ofFamily[0]) ||
      items.find(({ id }) => id === mark.id) ||
      // An item that was recovered from a handoff's text, or that an earlier release worded otherwise, has a new id.
      items.find(({ section, text }) => section === mark.section && text === mark.text) ||
      // An earlier release made ids of commands before it redacted them.
      withSameCommand(mark, items) ||
      (family === 'task' && !isFinished(mark) && ofFamily.length === 1 && ofFamily.find(isLike));
    if (!item) continue;
    placed.set(item, mark);
    // Dropping or editing a message holds for the header's quotation of it, unless that has a mark of its own.
    const isQuoted = family === 'message' && (inHeader(mark) || mark.dropped || mark.edited);
    const quotations = isQuoted ? siblings.filter((other) => QUOTING_A_MESSAGE.includes(familyOf(other))) : [];
    for (const quotation of quotations) if (!marks.has(quotation.id)) placed.set(quotation, mark);
  }
  return placed;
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
  const moved = edited && section !== item.section && { section, kind, topic, log: undefined };
  // A brief rewords the goal and the state under the same ids, and what was pinned is the wording.
  const keepsWords = edited || (pinned && inHeader(item) && [item.origin, mark.origin].includes('drafted'));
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
