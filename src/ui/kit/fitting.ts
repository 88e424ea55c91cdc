// Fits text into a few cells so that a path loses its middle or its start, and never its file's name.
import { oneLine } from '../../text/plain-text.ts';
import { cellsOf, clipped, wrapIntoLines } from '../../text/rows.ts';

/** The longest of `a/b/c/name`, `a/…/c/name`, `a/…/name` and `…/name` that fits, or else the name alone. */
export function fittedPath(path: string, width: number): string {
  const separator = path.includes('/') ? '/' : '\\';
  const parts = path.split(separator);
  const ends = parts.slice(2).map((_part, index) => parts.slice(index + 2));
  const forms = [parts, ...ends.map((end) => [parts[0], '…', ...end]), ['…', parts.at(-1)]];
  return forms.map((form) => form.join(separator)).find((form) => cellsOf(form) <= width) ?? parts.at(-1) ?? '';
}

function withPathsWithin(text: string, width: number): string {
  const isPath = (word: string): boolean => /[\\/][^\\/]/.test(word) && cellsOf(word) > width;
  return text
    .split(' ')
    .map((word) => (isPath(word) ? fittedPath(word, width) : word))
    .join(' ');
}

/** At most `most` lines. Paths are shortened before anything is cut, and a cut falls between words where it can. */
export function fittedLines(text: string, width: number, most: number): string[] {
  const start = oneLine(text.slice(0, width * most * 8)).toWellFormed();
  const roomy = wrapIntoLines(withPathsWithin(start, width), width);
  if (roomy.length <= most) return roomy;
  const lines = wrapIntoLines(withPathsWithin(start, Math.floor(width / 2)), width);
  if (lines.length <= most) return lines;
  const rest = lines.slice(most - 1).join(' ');
  const [words = ''] = wrapIntoLines(rest, Math.max(1, width - 1));
  // Half a word says something, but half of a file's name is another name.
  const endsInName = /[\\/]|\.\w/.test(rest.slice(words.length).trimStart().split(' ', 1)[0] ?? '');
  return [...lines.slice(0, most - 1), endsInName ? `${words}…` : clipped(rest, width)];
}
