import { createHash } from 'node:crypto';
import { Failure } from '../../platform/failure.ts';
import { parseTimestamp } from '../../text/timestamp.ts';
import { linesOfNote, type NoteLine } from './note-html.ts';

export interface Note {
  title: string;
  html: string;
  modifiedAt: Date;
}

export interface NoteEntry {
  id: string;
  agent?: string;
  updatedAt: string;
  summary: string;
  body: string;
}

export type ParsedNote =
  | { type: 'private'; agent: string; body: string }
  | { type: 'shared'; body: string }
  /** `preamble` is what stands above the first entry. */
  | { type: 'archive'; entries: NoteEntry[]; preamble: string };

// Exporters turn the dash and the spaces of a title into whatever a file name may hold.
const TITLE = /^session[\s_-]*handoff[\s_]*[—–-][\s_-]*([^\s_-].*)$/i;
const ENTRY_HEADING =
  /^(\d{4})[/.-](\d\d?)[/.-](\d\d?)\b[^[—–]{0,80}?(?:\[([^\]]{1,200})\] ?[—–:-]{0,4}|[—–]| - ) ?(.*)/;

/** Nothing, if the note is not one of claude-session-handoff's. */
export function parseNote({ title, html }: Note): ParsedNote | undefined {
  const lines = linesOfNote(html, title);
  // Notes repeats the title as the first line, where no exporter has bent it.
  const heading = TITLE.exec(lines[0]?.text ?? '');
  const name = (heading ?? TITLE.exec(title))?.[1]?.trim();
  if (name === undefined) return undefined;
  const content = lines.slice(heading ? 1 : 0);
  // A second export of a note gets a number.
  if (/^archive(?: \(?\d+\)?)?$/i.test(name)) return parseArchive(content, html, title);
  const body = textOf(content);
  return /^shared(?: \(?\d+\)?)?$/i.test(name) ? { type: 'shared', body } : { type: 'private', agent: name, body };
}

export function noteId(html: string): string {
  return `apple-notes-${createHash('sha256').update(html).digest('hex')}`;
}

function parseArchive(lines: NoteLine[], html: string, title: string): ParsedNote {
  const starts = lines.flatMap((line, index) => (line.startsBold && ENTRY_HEADING.test(line.text) ? index : []));
  const entries = starts.map((start, position): NoteEntry => {
    const end = starts[position + 1] ?? lines.length;
    const { text, offset } = lines[start] as NoteLine;
    const [, year, month = '', day = '', agent, summary = ''] = ENTRY_HEADING.exec(text) ?? [];
    const updatedAt = parseTimestamp(`${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`);
    if (!updatedAt) throw new Failure(`${title}: the entry "${text}" has no such date. Mend it and import again.`);
    const id = noteId(html.slice(offset, lines[end]?.offset).trim());
    return { id, agent: agent?.trim(), updatedAt, summary, body: textOf(lines.slice(start, end)) };
  });
  return { type: 'archive', entries, preamble: textOf(lines.slice(0, starts[0])) };
}

/** A bold line parts the sections of a note, so it gets a blank one above it. */
function textOf(lines: NoteLine[]): string {
  const startsSection = ({ text, startsBold }: NoteLine): boolean => startsBold && !/^\s*(?:-|\d+\.) /.test(text);
  return lines.map((line, index) => (index > 0 && startsSection(line) ? `\n${line.text}` : line.text)).join('\n');
}
