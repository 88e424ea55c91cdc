// What the text after /compact asks to have kept, and to have left out.
import { subjectOf } from './words.ts';

export type Steer = 'wanted' | 'unwanted';

const CLAUSE_END = /[,;，；、。\n]|\.(?= |$)|\bbut\b|\band (?=keep|focus|drop|forget|ignore|skip|leave|not|don)/i;
const LEAVES_OUT = /\b(?:drop|forget|ignore|skip|omit|discard|lose|exclude|leave out|without|less)\b/i;
const NEGATES = /\b(?:not|no|never|nothing|don['’]?t)\b/i;
/** They say how to treat a subject, and name none. */
const DIRECTIONS = subjectOf(
  `keep focus concentrate preserve retain include only especially mainly details everything anything stuff things part work
  context summary discussion what which how why more much care drop ignore skip omit discard lose exclude leave without less nothing`,
);
/** A shorter stem is too often found inside another word. */
const SHORTEST_WITHIN_A_WORD = 4;
/** With fewer turns than this, nothing shows that a word is common. */
const FEWEST_TURNS = 6;

function mentions(text: string, stem: string): boolean {
  if (stem.length >= SHORTEST_WITHIN_A_WORD || !/^\w/.test(stem)) return text.includes(stem);
  return text.split(/\W/).some((word) => word.startsWith(stem));
}

/** Tells what a focus makes of a text. A word that most of the conversation's `turns` hold singles nothing out. */
export function steeringBy(focus: string, turns: readonly string[]): (text: string) => Steer | undefined {
  const lowered = turns.map((turn) => turn.toLowerCase());
  const isCommon = (stem: string): boolean =>
    turns.length >= FEWEST_TURNS && lowered.filter((turn) => mentions(turn, stem)).length > turns.length / 2;
  const stems: Record<Steer, string[]> = { wanted: [], unwanted: [] };
  let steer: Steer = 'wanted';
  for (const clause of focus.split(CLAUSE_END)) {
    const words = [...subjectOf(clause)];
    const [leavesOut, negates] = [LEAVES_OUT.test(clause), NEGATES.test(clause)];
    // "Drop the styles, the fonts and the icons" goes on as it began. "Don't forget" asks for something.
    if (leavesOut || negates || words.some((word) => DIRECTIONS.has(word)))
      steer = leavesOut === negates ? 'wanted' : 'unwanted';
    stems[steer].push(...words.filter((word) => !DIRECTIONS.has(word) && !isCommon(word)));
  }
  return (text) => {
    const lower = text.toLowerCase();
    return (['wanted', 'unwanted'] as const).find((way) => stems[way].some((stem) => mentions(lower, stem)));
  };
}
