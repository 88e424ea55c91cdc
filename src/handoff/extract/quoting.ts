import { oneLine } from '../../text/plain-text.ts';
import { safeText } from '../../text/redact.ts';
import { ELLIPSIS, shorten } from '../../text/shorten.ts';

import { withoutPrelude } from './shell.ts';

const THINKING = /<thinking>[\s\S]*?(?:<\/thinking>|$)/g;
/** Instructions to an agent's own interface, such as `::git-push{…}`. */
const DIRECTIVE = /^::[\w-]+\{.*\}$/gm;
/** How agents give a commit or a pull request its message. The first line is the subject. */
const QUOTED_DOCUMENT = /"\$\(cat <<-? ?['"]?(\w+)['"]?\n(.*)\n[\s\S]*?\1\s*\)"/g;
const FILE_LINK = /\[([^\]\n]{1,200})\]\((?!https?:)[^)\n]{1,400}\)/g;

/** Redacted before it is cut: no rule knows half a secret. */
export function brief(text: string, length: number): string {
  return shorten(oneLine(safeText(text)), length);
}

/** A plain dash would end a task's subject. */
export function quoted(text: string, length: number): string {
  return `“${brief(text, length).replaceAll(' - ', ' – ').replaceAll('“', '‘').replaceAll('”', '’')}”`;
}

/** As inline code. Of a script, only the first line that does something. */
export function shownCommand(command: string, length: number): string {
  const lines = safeText(command).replace(QUOTED_DOCUMENT, '"$2"').replaceAll('\\\n', ' ').split('\n');
  const [first = '', ...rest] = lines.filter((line) => !/^\s*(?:#|$|cd \S+$)/.test(line));
  return inlineCode(withoutPrelude(first) + (rest.length > 0 ? ' …' : ''), length);
}

export function inlineCode(text: string, length: number): string {
  const code = brief(text, length);
  return code.includes('`') ? `\`\` ${code} \`\`` : `\`${code}\``;
}

/** A reply as its reader saw it. */
export function spoken(reply: string): string {
  return safeText(reply).replace(THINKING, '').replace(DIRECTIVE, '').replace(FILE_LINK, '$1').trim();
}

export function withoutBlankLines(text: string): string {
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');
}

/** Reads back a list that was written as "lead: one, two", less an entry that the budget cut. */
export function entriesAfter(lead: string, text: string): string[] {
  const entries = text.startsWith(lead) ? text.slice(lead.length).split(', ') : [];
  return entries.filter((entry) => !entry.endsWith(ELLIPSIS));
}
