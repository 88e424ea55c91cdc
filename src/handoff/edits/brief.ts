import { sentencesOf } from '../../text/sentences.ts';
import { idOf, isProtected, isUsersMessage, makeItem, taskFrom } from '../item.ts';
import { says } from '../language/cues.ts';
import { statementsIn } from '../language/own-words.ts';
import { coverage, isAbout, mayMention, type Subject, subjectOf } from '../language/words.ts';
import type { Handoff, Item, Marks, Position } from '../model.ts';
import { inReadingOrder } from '../topics.ts';
import type { Brief } from './brief-reply.ts';

/** A sentence of the user's with this share of a drafted rule's words bears it out. */
const BORNE_OUT = 0.7;
const LEADS = {
  deadEnds: 'Ruled out: ',
  findings: 'Found: ',
  rules: "The model's own reading, not the user's words: ",
};

/** A brief as it is kept, with the conversation that it was written of. */
export interface KeptBrief {
  /** Drafted items: a goal, a state, tasks, rules and reasoning. */
  items: Item[];
  position: Position;
  focus?: string;
}

/** Takes a brief back, in a journal that can only be added to. */
export const NO_BRIEF: KeptBrief = { items: [], position: { turn: 0, record: '' } };

export function isCurrent({ position }: KeptBrief, handoff: Handoff): boolean {
  return position.record === handoff.position?.record;
}

export function itemsOfBrief(brief: Brief, handoff: Handoff): Item[] {
  const origin = 'drafted';
  const reasoning = (lead: string, texts: string[]): Item[] =>
    texts.map((text) => makeItem('decision', lead + text, { origin }));
  const messages = handoff.items
    .filter(isUsersMessage)
    .map(({ text, source }) => ({ said: statementsIn(text).map((statement) => statement.text), source }));
  const rules = brief.rules.map((rule) => {
    for (const { said, source } of messages.toReversed()) {
      const own = bearingOut(rule, said);
      if (own) return makeItem('rule', own, { origin, source });
    }
    return makeItem('decision', LEADS.rules + rule, { origin });
  });
  return [
    makeItem('goal', brief.goal, { origin }),
    makeItem('standing', brief.state, { origin }),
    ...brief.tasks.map((task) => taskFrom(task, { origin })),
    ...rules,
    ...reasoning('', brief.decisions),
    ...reasoning(LEADS.deadEnds, brief.deadEnds),
    ...reasoning(LEADS.findings, brief.findings),
  ];
}

/** The user's own sentences that say what a drafted rule says, so that nothing is put into their mouth. */
function bearingOut(rule: string, sentences: readonly string[]): string | undefined {
  const subject = subjectOf(rule);
  const count = sentencesOf(rule).length;
  return sentences
    .map((_sentence, index) => sentences.slice(index, index + count).join(' '))
    .findLast(
      (text) =>
        mayMention(text.toLowerCase(), subject) &&
        coverage(subject, subjectOf(text)) >= BORNE_OUT &&
        says(text, 'forbids') === says(rule, 'forbids'),
    );
}

/**
 * A current brief takes the place of the inferred goal, state, tasks and reasoning. Once turns have followed it, only
 * its rules and reasoning stay, marked with their turn. What the user has marked, and what was recorded, it leaves alone.
 */
export function withBrief(handoff: Handoff, brief: KeptBrief, marks: Marks): Handoff {
  const current = isCurrent(brief, handoff);
  const isMarked = (item: Item): boolean => {
    const mark = marks.get(item.id);
    return isProtected(item) || (mark !== undefined && (mark.dropped === true || isProtected(mark)));
  };
  const isReplaced = (item: Item): boolean =>
    !isMarked(item) && (item.topic === 'decision' || (current && item.topic === 'task' && !item.recorded));
  const staying = handoff.items.filter((item) => !isReplaced(item));

  const drafted = current
    ? brief.items
    : brief.items.filter(({ section }) => section === 'B').map((item) => ({ ...item, asOf: brief.position.turn }));
  const reworded = (item: Item): Item => {
    const { text } = (item.section === 'E' && drafted.find(({ topic }) => topic === item.topic)) || {};
    return text === undefined ? item : { ...item, text, origin: 'drafted' };
  };
  const own = new Set(drafted.map(({ id }) => id));
  const said = [
    ...staying.filter(({ section }) => section === 'A' || section === 'B'),
    ...[...marks.values()].filter((mark) => isMarked(mark) && !own.has(mark.id) && !mark.log),
  ];
  const known = said.map((item) => ({ item, subject: subjectIn(item) }));
  const lifted = new Set(handoff.finished);
  const isNew = (item: Item): boolean => {
    if (item.section === 'E') return !staying.some(({ topic }) => topic === item.topic);
    if (item.kind === 'rule' && lifted.has(idOf('rule', item.text))) return false;
    const subject = subjectIn(item);
    return !known.some((other) => other.item.id === item.id || repeats(item, subject, other));
  };
  return { ...handoff, items: inReadingOrder([...staying.map(reworded), ...drafted.filter(isNew)]) };
}

function subjectIn({ text, head }: Item): Subject {
  const lead = Object.values(LEADS).find((candidate) => text.startsWith(candidate)) ?? '';
  return subjectOf(text.slice(lead.length, head));
}

function repeats(item: Item, subject: Subject, other: { item: Item; subject: Subject }): boolean {
  // What the user dropped must not come back in other words, or in another section.
  if (other.item.dropped)
    return isAbout(subject, other.subject) || (other.item.section === item.section && isAbout(other.subject, subject));
  if (other.item.section !== item.section) return false;
  return isAbout(other.subject, subject) || (item.kind === 'task' && isAbout(subject, other.subject));
}
