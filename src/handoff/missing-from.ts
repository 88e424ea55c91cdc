import { coverage, normalised, topicWords } from '../text/similarity.ts';
import { pathOfChange } from './extract/changed-files.ts';
import { isProtected } from './item.ts';
import type { Handoff, Item } from './model.ts';

/** A line of the summary with this share of an item's words says the same. */
const RESTATED = 0.85;

/** What to add to the agent's own summary: all that the user vouched for, every task, and what the summary lost. */
export function missingFrom(handoff: Handoff, summary: string): Handoff {
  const whole = ` ${normalised(summary)} `;
  const lines = summary.split('\n').map(topicWords);
  const quotes = (text: string): boolean => whole.includes(` ${normalised(text)} `);
  const isKept = (item: Item): boolean => {
    if (item.kind === 'changed-file') return quotes(pathOfChange(item.text));
    // A rule counts only word for word: a paraphrase can lose its "not".
    if (item.kind === 'rule') return quotes(item.text);
    const topic = topicWords(item.text);
    return quotes(item.text) || lines.some((words) => coverage(topic, words) >= RESTATED);
  };
  return {
    ...handoff,
    items: handoff.items.filter((item) => isProtected(item) || item.section === 'A' || !isKept(item)),
  };
}
