import { isProtected } from '../item.ts';
import { normalised } from '../language/similarity.ts';
import { coverage, subjectOf } from '../language/words.ts';
import type { Handoff, Item } from '../model.ts';

/** A line of the summary with this share of an item's words says the same. */
const RESTATED = 0.85;
/** No one line restates more than this. */
const LONGEST_RESTATED = 300;

/** What to add to the agent's own summary: all that the user vouched for, every task, and what the summary lost. */
export function missingFrom(handoff: Handoff, summary: string): Handoff {
  const whole = ` ${normalised(summary)} `;
  const lines = summary.split('\n').map(subjectOf);
  const quotes = (text: string): boolean => whole.includes(` ${normalised(text)} `);
  const isKept = ({ path, kind, text }: Item): boolean => {
    if (quotes(path ?? text)) return true;
    // A rule counts only word for word: a paraphrase can lose its "not".
    if (path || kind === 'rule' || text.length > LONGEST_RESTATED) return false;
    const subject = subjectOf(text);
    return lines.some((words) => coverage(subject, words) >= RESTATED);
  };
  return {
    ...handoff,
    items: handoff.items.filter((item) => isProtected(item) || item.section === 'A' || !isKept(item)),
  };
}
