// Tells what a person says in their own voice from what they have pasted.
import { isQuestion, LIST_MARKER, sentencesOf, withoutMarkup, withPlainSpaces } from '../../text/sentences.ts';

const SCANNED_CHARACTERS = 8000;
const FENCED = /^[ \t]*(```|~~~)[\s\S]*?(?:\n[ \t]*\1|(?![\s\S]))/gm;
const HEADING = /^#{1,6} /;
const RULES_HEADING = /^#+ .*(?:rules|constraints|conventions|guidelines|important)/i;
const INTRODUCES = /[:：]\**$/;
/** A line of a log, a trace, a diff, a table, a quotation or code. */
const MACHINE_LINE =
  /^\s*(?:[>|$+@<{}]|\/\/|\/\*|\[[^\] x]|\d{4}-\d\d|\d\d:\d\d|at \S+ ?\(|E {2}|File "|Traceback|(?:npm|yarn|pnpm) (?:warn|err)|(?:warn(?:ing)?|error|fatal|hint|remote|info|debug|trace|deprecat\w+|\w+(?:Error|Exception|Warning))(?:\[\w+\])?[:!])|^\S+\.\w+[:(]\d+|^(?:WARN|ERROR|INFO|DEBUG|FAIL)|^(?: {4}|\t)(?![-*\d\s])|[{;]$/i;

export interface Statement {
  text: string;
  /** The entries of the list that it introduces. */
  entries: string[];
}

/** In doubt, a line is taken for pasted. Questions state nothing. */
export function statementsIn(message: string): Statement[] {
  const text = withPlainSpaces(message.slice(0, SCANNED_CHARACTERS)).replace(FENCED, '> code\n');
  const statements: Statement[] = [];
  let pasted: 'no' | 'to-blank-line' | 'to-end' = 'no';
  let lead: Statement | undefined;
  for (const line of text.split('\n').map((written) => written.trimEnd())) {
    const isEntry = LIST_MARKER.test(line);
    if (HEADING.test(line)) pasted = RULES_HEADING.test(line) && (lead || pasted === 'no') ? 'no' : 'to-end';
    else if (line === '' && pasted === 'to-blank-line') pasted = 'no';
    else if (pasted === 'no' && MACHINE_LINE.test(line)) pasted = 'to-blank-line';
    // Nothing says where prose that follows a colon ends.
    else if (pasted === 'no' && line !== '' && lead?.entries.length === 0 && !isEntry) pasted = 'to-end';
    if (line === '') continue;
    if (!isEntry) lead = undefined;
    if (pasted !== 'no' || HEADING.test(line)) continue;
    lead?.entries.push(withoutMarkup(line));
    const said = sentencesOf(line).filter((sentence) => !isQuestion(sentence));
    statements.push(...said.map((sentence) => ({ text: sentence, entries: [] })));
    if (!isEntry && INTRODUCES.test(line)) lead = statements.at(-1);
  }
  return statements;
}
