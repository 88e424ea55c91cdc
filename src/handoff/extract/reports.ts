// What the agent's closing words say is done, and what they say is not.
import { isQuestion, LIST_MARKER, proseLines, sentencesOf, withoutMarkup } from '../../text/sentences.ts';
import { coverage, topicWords } from '../../text/similarity.ts';

import type { Conclusion } from './dialogue.ts';

/** A sentence with this share of a task's words is about that task. */
export const SAME_TASK = 0.6;
const MOST_STEPS = 8;
const LONGEST_STEP = 300;
const LONGEST_VERDICT = 500;

const OPEN_HEADING =
  /^(?:[\p{L}'’ ]{0,30} )?(?:next(?: steps?| up)?|remaining(?: \w+)?|remains|(?:still |left )?to[- ]?dos?|still (?:open|needed|missing)|what['’]s left|outstanding|follow[- ]ups?|open (?:items|tasks)|not (?:yet )?done(?: yet)?|pending|下一步|待[辦办])(?: (?:are|is))?[:：]?$/iu;
const OPEN_LEAD =
  /^(?:(?:the |my )?next(?: steps?| up)?|remaining(?: work)?|(?:still |left )?to[- ]?do|follow[- ]up|still open)(?::| (?:is|are)(?: to)?) +/i;
const INTENT =
  /^(?:(?:next|then|after that|afterwards|later|now),? (?:I|we)(?:['’]ll| will| need to| should| have to)|(?:I|we) still (?:need|have) to|(?:I|we)(?:['’]ll| will)(?=.*\b(?:next|later|afterwards)\b)) +/i;
const SHORTFALL =
  /\b(?:still (?:needs?|fails?|failing|broken|missing|to do)|(?:not|n['’]t) (?:\w+ ){0,6}yet\b|not yet\b|remains? to be|(?:one|only|the) remaining (?:gap|step|task|item|issue)|(?:is|are) (?:next|left to do))/i;
const OFFER = /\b(?:if you|let me know|would you|you (?:can|could|may)|nothing|none)\b/i;
const NOT_DONE =
  /\b(?:not|still|yet|next|will|remain\w*|needs?|should|could|going to|let me|unable|failed|noted|understood|acknowledged|later|todo|to (?:my|the) list)\b|n['’]t\b|['’]ll\b/i;
const DONE =
  /\w{2}ed\b|\b(?:done|complete|wrote|written|built|made|ran|set|put|split|sent|now|pass(?:es|ing)?|green|(?:is|are) in)\b|[✓✔✅]|完成|已/i;
const MAY_ANNOUNCE =
  /\[ \]|next|remain|to[- ]?do|still|left|outstanding|follow|open|yet|not done|pending|later|after|then,? (?:I|we)|now,? (?:I|we)|下一步|待/i;

/** The steps that a reply says are still to come. */
export function announcedSteps({ text: reply, worked }: Conclusion): string[] {
  if (!MAY_ANNOUNCE.test(reply)) return [];
  const { listed, rest } = partLists(reply);
  // In a list or an explanation, "not yet" describes the subject and not the work.
  const verdict = worked || reply.length <= LONGEST_VERDICT ? sentencesOf(withoutLists(rest)) : [];
  const said = sentencesOf(rest).flatMap((sentence) => {
    if (isQuestion(sentence) || sentence.endsWith(':') || OFFER.test(sentence)) return [];
    const lead = OPEN_LEAD.exec(sentence) ?? INTENT.exec(sentence);
    if (lead) return [sentence.slice(lead[0].length)];
    return SHORTFALL.test(sentence) && verdict.includes(sentence) ? [`Unfinished: ${sentence}`] : [];
  });
  return [...listed, ...said]
    .filter((step) => step.length <= LONGEST_STEP && topicWords(step).size > 0)
    .slice(0, MOST_STEPS)
    .map((step) => step.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()).replace(/[.:]$/, ''));
}

/** The words of each thing that a reply says has been done. */
export function reportedDone(reply: string): Set<string>[] {
  return sentencesOf(partLists(reply).rest)
    .flatMap((sentence) => sentence.split(/;|,? but /))
    .filter((clause) => DONE.test(clause) && !NOT_DONE.test(clause) && !isQuestion(clause))
    .map(topicWords);
}

export function mentions(statements: readonly ReadonlySet<string>[], task: ReadonlySet<string>): boolean {
  return statements.some((words) => coverage(task, words) >= SAME_TASK);
}

/** Parts the entries under a heading such as "Next steps" from the rest of a text. */
export function partLists(text: string): { listed: string[]; rest: string } {
  const listed: string[] = [];
  const rest: string[] = [];
  let isUnderHeading = false;
  for (const line of proseLines(text)) {
    const words = withoutMarkup(line);
    const isEntry = LIST_MARKER.test(line);
    if (!isEntry) isUnderHeading = OPEN_HEADING.test(sentencesOf(line).at(-1) ?? '');
    const isUnticked = isEntry && words.startsWith('[ ] ');
    if (!isEntry || !(isUnderHeading || isUnticked) || /^(?:\[x\]|[✓✔✅])/i.test(words)) rest.push(line);
    else if (!/^\s{2}/.test(line) || listed.length === 0) listed.push(words.replace(/^\[ \] /, ''));
  }
  return { listed, rest: rest.join('\n') };
}

function withoutLists(text: string): string {
  return text
    .split('\n')
    .filter((line) => !LIST_MARKER.test(line))
    .join('\n');
}
