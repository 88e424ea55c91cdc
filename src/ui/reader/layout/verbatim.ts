// Text whose lines must stay as they are: output, code and diffs.
import { type Look, type Paragraph, run } from '../../drawing/runs.ts';

const TAB = '    ';
const DIFF_LOOKS: Record<string, Look> = { '+': 'good', '-': 'bad', '@': 'accent' };
const FILE_HEADER = /^(?:diff |--- (?:a\/|\/dev)|\+\+\+ (?:b\/|\/dev))/;
const HUNK = /^@@ -\d/m;

export function linesOf(text: string, ...looks: Look[]): Paragraph[] {
  return text.split('\n').map((line) => ({ runs: [run(line.replaceAll('\t', TAB), ...looks)] }));
}

/** A line that wraps goes on past the column of signs. */
export function diffOf(text: string): Paragraph[] {
  return text.split('\n').flatMap((line) => {
    const look = FILE_HEADER.test(line) ? 'bold' : (DIFF_LOOKS[line.charAt(0)] ?? 'plain');
    return linesOf(line, look).map((paragraph) => ({ ...paragraph, hang: [run(' ')] }));
  });
}

/** What `git diff` and its like print is shown as a diff. */
export function outputOf(text: string): Paragraph[] {
  return HUNK.test(text) ? diffOf(text) : linesOf(text);
}

export function changesIn(diff: string): { added: number; removed: number } {
  const signs = diff.split('\n').map((line) => (FILE_HEADER.test(line) ? '' : line.charAt(0)));
  return { added: signs.filter((sign) => sign === '+').length, removed: signs.filter((sign) => sign === '-').length };
}
