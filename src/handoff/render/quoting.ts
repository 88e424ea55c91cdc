import { oneLine } from '../../text/plain-text.ts';
import { sentencesOf } from '../../text/sentences.ts';
import { ELLIPSIS, shorten, shortenMiddle } from '../../text/shorten.ts';
import type { Message } from '../facts/message.ts';
import { type Command, runOf } from '../facts/runs.ts';
import { withoutPrelude } from '../facts/shell.ts';
import { errorsIn, isVerdict } from '../facts/verdict.ts';

/** How agents give a commit or a pull request its message. The first line is the subject. */
const QUOTED_DOCUMENT = /"\$\(cat <<-? ?['"]?(\w{1,100})['"]?\n(.*)\n[\s\S]{0,2000}?\1\s{0,100}\)"/g;

const STAGING = /^git add [^&|;]+&& (?=git commit)/;

export function clipped(text: string, length: number): string {
  return shorten(oneLine(text), length);
}

/** A plain dash would end a task's subject. */
function inQuotes(text: string): string {
  return `“${text.replaceAll(' - ', ' – ').replaceAll('“', '‘').replaceAll('”', '’')}”`;
}

export function quoted(text: string, length: number): string {
  return inQuotes(clipped(text, length));
}

/** For a message or a reply, whose end often matters most. */
export function bothEnds(text: string, length: number): string {
  return shortenMiddle(oneLine(text.replace(/\*\*|```\w*/g, '')), length);
}

/** In whole sentences from both ends, where that is possible. */
export function quotedToItsEnd(text: string, length: number): string {
  const sentences = sentencesOf(text).map(oneLine);
  const last = sentences.at(-1) ?? '';
  if (oneLine(text).length <= length || last === '' || last.length > length) return inQuotes(bothEnds(text, length));
  const [start, end]: [string[], string[]] = [[], sentences.splice(-1)];
  const fits = (sentence?: string): boolean =>
    sentence !== undefined && [...start, sentence, ELLIPSIS, ...end].join(' ').length <= length;
  if (fits(sentences[0])) start.push(...sentences.splice(0, 1));
  while (fits(sentences.at(-1))) end.unshift(...sentences.splice(-1));
  return inQuotes([...start, ...(sentences.length > 0 ? [ELLIPSIS] : []), ...end].join(' '));
}

/** Of a script, only the first line that does something. */
export function commandLine(command: string, length: number): string {
  const lines = command
    .replace(QUOTED_DOCUMENT, '"$2"')
    .replace(/\\\n\s*|(?<=\s)\\ /g, '')
    .split('\n');
  const [first = '', ...rest] = lines.filter((line) => !/^\s*(?:#|$|cd \S+$)/.test(line));
  return clipped(withoutPrelude(first).replace(STAGING, '') + (rest.length > 0 ? ' …' : ''), length);
}

export function inlineCode(code: string): string {
  return code.includes('`') ? `\`\` ${code} \`\`` : `\`${code}\``;
}

/** Where a script runs its check further down, only the check. */
export function checkLine(command: Command, length: number): string {
  const { checks } = runOf(command);
  const line = commandLine(command.command, length);
  const isShown = checks.every(({ program }) => line.includes(program));
  return isShown ? line : clipped(checks.map(({ program, args }) => [program, ...args].join(' ')).join(' && '), length);
}

export function checkCode(command: Command, length: number): string {
  return inlineCode(checkLine(command, length));
}

export function withoutBlankLines(text: string): string {
  return text
    .replace(/(?<![^\S\n])[^\S\n]+$/gm, '')
    .replace(/\n{2,}/g, '\n')
    .replace(/^\n|\n$/g, '');
}

/** The user's words, with what is needed to understand them. */
export function messageText({ channel, words, about = '', isScheduled }: Message): string {
  const framings: Partial<Record<Message['channel'], string>> = {
    command: `${about} ${words}`,
    focus: `/compact ${words}`,
    refusal: `${words} (refusing ${quoted(about, 70)})`,
    answer: `${words} (answering ${quoted(about, 200)})`,
  };
  return withoutBlankLines(framings[channel] ?? (isScheduled ? `${words} (a scheduled run)` : words));
}

/** The line or two of a command's output that say how it went. */
export function gistOf(output: string, failed: boolean): string {
  const lines = output.split('\n').filter((line) => /[\w\u0080-\uffff]/.test(line));
  const verdicts = lines.filter(isVerdict);
  const counts = verdicts.filter((line) => /\d [a-z]/.test(line));
  const telling = failed ? errorsIn(lines).slice(0, 2) : (counts.length > 0 ? counts : verdicts).slice(-1);
  return (telling.length > 0 ? telling : lines.slice(failed ? -2 : -1)).map(oneLine).join(' / ');
}
