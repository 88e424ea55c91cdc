import { oneLine } from '../../text/plain-text.ts';
import { safeText } from '../../text/redact.ts';
import { shorten } from '../../text/shorten.ts';

const THINKING = /<thinking>[\s\S]*?(?:<\/thinking>|$)/g;
/** Instructions to an agent's own interface, such as `::git-push{…}`. */
const DIRECTIVE = /^::[\w-]+\{.*\}$/gm;
const FILE_LINK = /\[([^\]\n]{1,200})\]\((?!https?:)[^)\n]{1,400}\)/g;

/** Redacted before it is cut: no rule knows half a secret. */
export function brief(text: string, length: number): string {
  return shorten(oneLine(safeText(text)), length);
}

/** A plain dash would end a task's subject. */
export function quoted(text: string, length: number): string {
  return `“${brief(text, length).replaceAll(' - ', ' – ')}”`;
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
