import { Failure, orUndefined } from '../platform/failure.ts';
import { grouped } from '../text/wording.ts';

export interface Field {
  /** Absent for a list, a mapping or anything else that is not one line of text. */
  value?: string;
  line: number;
}

export interface Frontmatter {
  fields: Map<string, Field>;
  /** The line of the closing `---`. */
  end: number;
  body: string;
}

const FENCE = /^---\s*$/;
const FIELD = /^([^\s#:-][^:]*):(?:\s(.*))?$/;
const MOST_LINES = 1000;
const BLANK_OR_COMMENT = /^\s*(?:#|$)/;
const CONTINUATION = /^(?:\s|-\s)/;

export function malformed(path: string, line: number, problem: string): Failure {
  return new Failure(`${path}:${line}: ${problem}. Mend the file or move it away; it is left as it is.`);
}

/**
 * Reads flat `key: value` lines, however an editor has quoted them, and steps over the lists that it has added.
 * A YAML library would take longer to load than a session's start may take in all.
 */
export function parseFrontmatter(text: string, path: string): Frontmatter {
  const lines = text.split(/\r\n?|\n/);
  const start = lines.findIndex((line) => line.trim() !== '');
  if (!FENCE.test(lines[start] ?? '')) throw malformed(path, start + 1, 'expected "---", which opens the frontmatter');
  const end = lines.findIndex((line, index) => index > start && FENCE.test(line));
  if (end < 0) throw malformed(path, start + 1, 'the frontmatter is never closed by "---"');
  if (end - start > MOST_LINES)
    throw malformed(path, start + 1, `the frontmatter has more than ${grouped(MOST_LINES)} lines`);

  const fields = new Map<string, Field>();
  let latest: Field | undefined;
  for (let line = start + 2; line <= end; line++) {
    const content = lines[line - 1] ?? '';
    if (BLANK_OR_COMMENT.test(content)) continue;
    if (latest && CONTINUATION.test(content)) {
      latest.value = undefined;
      continue;
    }
    const [, name, value = ''] = FIELD.exec(content) ?? [];
    const key = name?.trimEnd().replace(/^(["'])(.*)\1$/, '$2');
    if (key === undefined) throw malformed(path, line, 'expected "key: value"');
    if (fields.has(key)) throw malformed(path, line, `${key} is given twice`);
    latest = { value: scalarOf(value.trim()), line };
    fields.set(key, latest);
  }
  return { fields, end: end + 1, body: lines.slice(end + 1).join('\n') };
}

function scalarOf(text: string): string | undefined {
  const [, double, single] = /^(?:("(?:[^"\\]|\\.)*")|'((?:[^']|'')*)')\s*(?:#.*)?$/.exec(text) ?? [];
  if (single !== undefined) return single.replaceAll("''", "'");
  if (double === undefined) return /^["'[{|>]/.test(text) ? undefined : text.replace(/\s#.*/, '').trimEnd();
  return orUndefined(() => JSON.parse(double) as string);
}

export function formatFrontmatter(fields: Record<string, string | number | undefined>, body: string): string {
  const lines = Object.entries(fields).flatMap(([key, value]) => (value ? `${key}: ${JSON.stringify(value)}` : []));
  return ['---', ...lines, '---', body, ''].join('\n');
}
