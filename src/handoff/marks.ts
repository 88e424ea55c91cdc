import { idOf, isProtected, subjectOf } from './item.ts';
import type { Handoff, Item, Marks } from './model.ts';
import { inReadingOrder } from './topics.ts';

const USER_MESSAGES: readonly Item['topic'][] = ['goal', 'latest', 'message'];
const CUT = '[…]';

/** Lays the user's pins, drops, edits and additions over a handoff. */
export function applyMarks(handoff: Handoff, marks: Marks): Handoff {
  const ids = new Set(handoff.items.map(({ id }) => id));
  const wordings = new Set(handoff.items.map(wordingOf));
  const strays = [...marks.values()].filter(({ id }) => !ids.has(id));
  // An item that was recovered from a handoff's text has a new id, and is known again by its words.
  const straysByWording = new Map(strays.map((mark) => [wordingOf(mark), mark]));
  const finished = new Set(handoff.finished);

  const found = handoff.items.map((item) => marked(item, marks.get(item.id) ?? straysByWording.get(wordingOf(item))));
  const kept = strays
    .filter((mark) => !wordings.has(wordingOf(mark)))
    .flatMap((mark) => outliving(mark, finished.has(mark.id) || finished.has(idOf('task', subjectOf(mark.text)))));
  const retracted = handoff.items.filter(
    ({ topic }, index) => topic === 'rule' && (found[index]?.dropped || found[index]?.edited),
  );
  return { ...handoff, items: inReadingOrder([...found.map((item) => without(retracted, item)), ...kept]) };
}

/** A dropped or reworded rule must not live on in the message that it came from, unless it is all of it. */
function without(rules: readonly Item[], item: Item): Item {
  if (rules.length === 0 || !USER_MESSAGES.includes(item.topic) || isProtected(item)) return item;
  const parts = rules.filter(({ text }) => text !== item.text);
  return { ...item, text: parts.reduce((text, rule) => text.replaceAll(rule.text, CUT), item.text) };
}

function wordingOf({ section, text }: Item): string {
  return section + text;
}

function marked(item: Item, mark: Item | undefined): Item {
  if (!mark) return item;
  const { pinned, edited, dropped, delegatedTo, text, section, kind, topic } = mark;
  const origin = mark.origin === 'added' ? 'added' : item.origin;
  const moved = edited && section !== item.section && { section, kind, topic };
  return {
    ...item,
    origin,
    pinned,
    edited,
    dropped,
    ...(delegatedTo && { delegatedTo }),
    ...(edited && { text }),
    ...moved,
  };
}

/** What becomes of a mark on something that the transcript does not yield, or no longer does. */
function outliving(mark: Item, isFinished: boolean): Item[] {
  if (isFinished) return mark.pinned && mark.kind === 'task' ? [{ ...mark, active: false, done: true }] : [];
  if (mark.origin === 'added') return [mark];
  return (mark.pinned || mark.edited) && !mark.dropped ? [mark] : [];
}
