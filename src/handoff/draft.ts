import * as v from 'valibot';
import { parseObject } from '../session/json.ts';
import { oneLine } from '../text/plain-text.ts';
import { safeText } from '../text/redact.ts';
import { shorten } from '../text/shorten.ts';
import { coverage, topicWords } from '../text/similarity.ts';
import { makeItem } from './item.ts';
import type { Handoff, Item, Topic } from './model.ts';
import { inReadingOrder } from './topics.ts';

const MOST_PER_LIST = 8;
const LONGEST_ITEM = 600;
const KNOWN_ITEMS = 40;
const KNOWN_LENGTH = 200;
/** A drafted item with this share of its words in an item that we have adds nothing. */
const REPEATS = 0.8;

const Texts = v.nullish(
  v.union([
    v.array(v.string()),
    v.pipe(
      v.string(),
      v.transform((text) => [text]),
    ),
  ]),
  [],
);
const Reply = v.object({ tasks: Texts, decisions: Texts, deadEnds: Texts, mentalModel: Texts, openQuestions: Texts });

const FIELDS: Record<keyof v.InferOutput<typeof Reply>, { topic: Topic; lead: string }> = {
  tasks: { topic: 'task', lead: '' },
  decisions: { topic: 'decision', lead: '' },
  deadEnds: { topic: 'decision', lead: 'Ruled out: ' },
  mentalModel: { topic: 'insight', lead: 'Mental model: ' },
  openQuestions: { topic: 'insight', lead: 'Open question: ' },
};

/** Asks the session's own model for what no rule can extract. */
export function draftPrompt(handoff: Handoff, focus?: string): string {
  const known = handoff.items
    .filter(({ section, dropped }) => !dropped && (section === 'A' || section === 'B'))
    .slice(0, KNOWN_ITEMS)
    .map(({ text }) => `- ${shorten(oneLine(text), KNOWN_LENGTH)}`);
  return [
    'This conversation is about to be replaced by a handoff to a colleague who has not seen it.',
    "The user's messages, the changed files, the commands and the git state are in it already. Add what only you know.",
    'Call no tool. Answer with one JSON object and nothing else:',
    '{"tasks": [], "decisions": [], "deadEnds": [], "mentalModel": "", "openQuestions": []}',
    '- tasks: up to 5 things still to do, the next one first, each as "task - one line of context". Nothing finished.',
    '- decisions: what was decided, each with its reason.',
    '- deadEnds: what was tried or considered and given up, each with why.',
    '- mentalModel: two or three sentences on how the parts being worked on fit together.',
    '- openQuestions: what is still unknown.',
    'Each entry is one string of a sentence or two, with exact names and paths. Leave a list empty rather than guess.',
    ...(focus ? [`The user asks you to concentrate on: ${safeText(focus)}`] : []),
    ...(known.length > 0 ? ['The handoff has these already, so do not repeat them:', ...known] : []),
  ].join('\n');
}

/** Throws, with the cause, unless the reply holds the object that was asked for. */
export function parseDraft(reply: string): Item[] {
  // Models put a fence or a sentence round their JSON however they are asked.
  const object = parseObject(reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1));
  if (!object) throw new Error('its reply held no JSON object');
  const parsed = v.safeParse(Reply, object);
  if (!parsed.success) throw new Error(`"${v.getDotPath(parsed.issues[0])}" in its reply was not text`);
  const items = (Object.keys(FIELDS) as (keyof typeof FIELDS)[]).flatMap((field) =>
    parsed.output[field]
      .map((text) => shorten(oneLine(safeText(text)), LONGEST_ITEM))
      .filter(Boolean)
      .slice(0, MOST_PER_LIST)
      .map((text): Item => ({ ...makeItem(FIELDS[field].topic, FIELDS[field].lead + text), origin: 'drafted' })),
  );
  if (items.length === 0) throw new Error('it had nothing to add');
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

/** Adds the drafted items that say something new. Nothing that is there already changes. */
export function mergeDraft(handoff: Handoff, drafted: readonly Item[]): Handoff {
  if (drafted.length === 0) return handoff;
  const known = handoff.items
    .filter(({ section, origin }) => section === 'A' || section === 'B' || origin === 'drafted')
    .map(({ id, section, text }) => ({ id, section, words: topicWords(text) }));
  const fresh = drafted.filter((item) => {
    const topic = topicWords(item.text);
    return !known.some(
      ({ id, section, words }) => id === item.id || (section === item.section && coverage(topic, words) >= REPEATS),
    );
  });
  return { ...handoff, items: inReadingOrder([...handoff.items, ...fresh]) };
}
