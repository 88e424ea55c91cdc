// Styled text as data, so that it can be searched and wrapped before it is drawn.
import type { Span } from '../../search/query/find-run.ts';
import { cellsOf, drawable, wrapIntoRows } from '../../text/rows.ts';
import { style } from './styled.ts';

export type Look = keyof typeof style;

/** A stretch of text that looks the same throughout. */
export interface Run {
  text: string;
  looks?: readonly Look[];
  /** Which of a search's matches it is part of. */
  match?: number;
}

/** Text that wraps as one. `lead` stands before its first line, and `hang` before the others. */
export interface Paragraph {
  runs: Run[];
  lead?: Run[];
  hang?: Run[];
}

export const BLANK: Paragraph = { runs: [] };

export function run(text: string, ...looks: Look[]): Run {
  return { text, looks };
}

export function textOf(runs: readonly Run[]): string {
  return runs.map(({ text }) => text).join('');
}

export function drawRuns(runs: readonly Run[]): string {
  return runs.map(({ text, looks = [] }) => looks.reduce((drawn, look) => style[look](drawn), drawable(text))).join('');
}

/** The pieces before, between and after offsets into the text, which must be in order. */
function cutAt(runs: readonly Run[], offsets: readonly number[]): Run[][] {
  const pieces: Run[][] = [[]];
  let start = 0;
  for (const whole of runs) {
    let from = 0;
    const end = start + whole.text.length;
    for (let cut = offsets[pieces.length - 1]; cut !== undefined && cut <= end; cut = offsets[pieces.length - 1]) {
      if (cut - start > from) pieces.at(-1)?.push({ ...whole, text: whole.text.slice(from, cut - start) });
      from = Math.max(from, cut - start);
      pieces.push([]);
    }
    if (from < whole.text.length) pieces.at(-1)?.push({ ...whole, text: whole.text.slice(from) });
    start = end;
  }
  return pieces;
}

/** With `firstNumber`, the matches are numbered from that on. */
export function withMatches(runs: readonly Run[], spans: readonly Span[], firstNumber?: number): Run[] {
  return cutAt(runs, spans.flat()).flatMap((piece, index) => {
    const match = firstNumber === undefined ? undefined : firstNumber + (index - 1) / 2;
    return index % 2 === 0 ? piece : piece.map(({ text }) => ({ ...run(text, 'match'), match }));
  });
}

/** Lines of at most `width` cells. A lead that would leave the text less than half of that is left out. */
export function wrapParagraph({ runs, lead = [], hang = lead }: Paragraph, width: number): Run[][] {
  const indent = Math.max(cellsOf(textOf(lead)), cellsOf(textOf(hang)));
  if (indent > width / 2) return wrapParagraph({ runs }, width);
  const rows = wrapIntoRows(textOf(runs), width - indent);
  const pieces = cutAt(
    runs,
    rows.flatMap(({ start, end }) => [start, end]),
  );
  return rows.map((_, index) => [...(index === 0 ? lead : hang), ...(pieces[2 * index + 1] ?? [])]);
}

/** Puts paragraphs under a list's marker or a quotation's bar. */
export function indented(paragraphs: readonly Paragraph[], first: Run, others: Run = first): Paragraph[] {
  return paragraphs.map(({ runs, lead = [], hang = lead }, index) => ({
    runs,
    lead: [index === 0 ? first : others, ...lead],
    hang: [others, ...hang],
  }));
}
