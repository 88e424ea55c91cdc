// The model's reply is outside text: it is validated, redacted and limited here.
import * as v from 'valibot';
import { objectWithin } from '../../platform/json.ts';
import { safeText } from '../../secrets/redact.ts';
import { oneLine } from '../../text/plain-text.ts';
import { shorten } from '../../text/shorten.ts';
import { grouped } from '../../text/wording.ts';

/** What the model is asked to keep to. */
export const BRIEF_LENGTH = 2500;
/** Models count badly, so a brief is cut only well past that. */
const MOST_KEPT = 3500;
const LONGEST_REPLY = 50_000;
const LONGEST = { goal: 500, state: 1000, entry: 500 };
const MOST_PER_LIST = 8;

const Text = v.pipe(v.string(), v.trim(), v.nonEmpty());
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
const Reply = v.object({
  goal: Text,
  state: Text,
  tasks: Texts,
  rules: Texts,
  decisions: Texts,
  deadEnds: Texts,
  findings: Texts,
});
const LISTS = ['tasks', 'rules', 'decisions', 'deadEnds', 'findings'] as const;

export type Brief = v.InferOutput<typeof Reply>;

/** Throws, with the cause, unless the reply holds the object that was asked for. */
export function parseBrief(reply: string): Brief {
  if (reply.length > LONGEST_REPLY) throw new Error(`its reply was over ${grouped(LONGEST_REPLY)} characters`);
  // Models put a fence or a sentence round their JSON however they are asked.
  const object = objectWithin(reply);
  if (!object) throw new Error('its reply held no JSON object');
  const parsed = v.safeParse(Reply, object);
  if (!parsed.success) throw new Error(`"${v.getDotPath(parsed.issues[0])}" in its reply was missing, or not text`);

  const cleaned = (text: string, length: number): string => shorten(oneLine(safeText(text)), length);
  const [goal, state] = [cleaned(parsed.output.goal, LONGEST.goal), cleaned(parsed.output.state, LONGEST.state)];
  if (!goal || !state) throw new Error('its reply gave no goal, or no state');
  const brief: Brief = { goal, state, tasks: [], rules: [], decisions: [], deadEnds: [], findings: [] };
  let room = MOST_KEPT - goal.length - state.length;
  // The first of every list, then the second: a long brief loses the ends of its lists.
  for (let index = 0; index < MOST_PER_LIST; index++) {
    for (const list of LISTS) {
      const text = cleaned(parsed.output[list][index] ?? '', LONGEST.entry);
      if (text === '' || text.length > room || brief[list].includes(text)) continue;
      brief[list].push(text);
      room -= text.length;
    }
  }
  return brief;
}
