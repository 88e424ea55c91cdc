// What the agent asked the user at the end of a reply, and the choices that it gave.
import { isQuestion, proseLines, sentencesOf, withoutMarkup } from '../../text/sentences.ts';
import { shorten } from '../../text/shorten.ts';

/** A question this short, such as "Which one?", leans on what came before it. */
const LONGEST_BARE_QUESTION = 40;
const LEAD_LINES = 5;
const LEAD_LENGTH = 220;
const OPTION_LENGTH = 110;
const OPTION = /^[\s|*#-]*(?:Option )?\(?([A-D1-9])(?:[.):、]|\** [-–—|]) *(?=\S)/;

/** The question that a reply ends on, if it ends on one, with enough round it to be understood. */
export function closingQuestion(reply: string): string | undefined {
  const lines = proseLines(reply);
  // The choices may be listed after the question.
  const end = lines.findLastIndex((line) => isQuestion(line) || !(OPTION.test(line) || /^\s*[-*] /.test(line)));
  const sentences = sentencesOf(lines.slice(Math.max(0, end - 1), end + 1).join('\n')).slice(-3);
  const question = sentences.filter(isQuestion).join(' ');
  if (!question) return undefined;
  const listsOptions = lines.slice(end + 1).some((line) => OPTION.test(line));
  const options = listsOptions || /\bwhich\b/i.test(question) ? [...optionsIn(reply).values()] : [];
  if (options.length > 1) return `${question} ${options.join('; ')}`;
  if (question.length >= LONGEST_BARE_QUESTION) return question;
  const isAloneOnItsLine = sentencesOf(lines[end] ?? '').every(isQuestion);
  const lead = sentencesOf(
    lines
      .slice(0, end + 1)
      .slice(isAloneOnItsLine ? -LEAD_LINES : -1)
      .join('\n'),
  ).filter((sentence) => !isQuestion(sentence));
  while (lead.length > 1 && lead.join(' ').length > LEAD_LENGTH) lead.shift();
  const sentencesBefore = lead.map((sentence) => (/[.:!。：]$/.test(sentence) ? sentence : `${sentence};`));
  return `${shorten(sentencesBefore.join(' '), LEAD_LENGTH + 20)} ${question}`.trim();
}

/** The last run of lettered or numbered choices in a reply, by their upper-case markers. */
export function optionsIn(reply: string): Map<string, string> {
  let options = new Map<string, string>();
  for (const line of reply.split('\n')) {
    const [lead, marker] = OPTION.exec(line) ?? [];
    if (!lead || !marker) continue;
    if (marker === 'A' || marker === '1') options = new Map();
    const text = withoutMarkup(line.slice(lead.length).replace(/\|\s*$/, '')).replaceAll(' | ', ': ');
    options.set(marker, `${marker}. ${shorten(text, OPTION_LENGTH)}`);
  }
  return options;
}
