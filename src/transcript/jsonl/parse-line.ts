import { type JsonObject, parseObject } from '../../platform/json.ts';

export interface ParsedLine {
  records: JsonObject[];
  /** Where a part of the line was no record. A torn end may be a record that is still being written. */
  torn?: 'start' | 'end';
}

/**
 * The records on one line. There is one, unless a crash left NULs, or a stub with the next record written straight
 * onto it, or two writers glued theirs together. `isRecord` tells a record from an object nested in a stub.
 */
export function parseLine(bytes: Buffer, isRecord: (candidate: JsonObject) => boolean): ParsedLine {
  const text = bytes.toString();
  // A failed parse costs a thousand times more than this.
  if (!text.includes('{')) return /[^\s\0]/.test(text) ? { records: [], torn: 'end' } : { records: [] };
  const record = parseObject(text);
  if (record) return { records: [record] };

  let rest = text.replaceAll('\0', '').trim();
  const leading: JsonObject[] = [];
  while (rest.startsWith('{')) {
    const end = matchingBrace(rest, 0, 1) + 1;
    const candidate = parseObject(rest.slice(0, end));
    if (!candidate) break;
    leading.push(candidate);
    rest = rest.slice(end).trim();
  }
  const trailing: JsonObject[] = [];
  while (rest.endsWith('}')) {
    const start = matchingBrace(rest, rest.length - 1, -1);
    const candidate = start < 0 ? undefined : parseObject(rest.slice(start));
    if (!candidate || !isRecord(candidate)) break;
    trailing.unshift(candidate);
    rest = rest.slice(0, start).trim();
  }
  const records = [...leading, ...trailing];
  return rest === '' ? { records } : { records, torn: trailing.length > 0 ? 'start' : 'end' };
}

/** Walks from the brace at `from`, in either direction, to its partner; -1 if it has none. */
function matchingBrace(text: string, from: number, step: 1 | -1): number {
  let depth = 0;
  let inString = false;
  for (let index = from; index >= 0 && index < text.length; index += step) {
    const character = text[index];
    if (character === '"' && !isEscaped(text, index)) inString = !inString;
    if (inString || (character !== '{' && character !== '}')) continue;
    depth += character === '{' ? 1 : -1;
    if (depth === 0) return index;
  }
  return -1;
}

function isEscaped(text: string, index: number): boolean {
  let backslashes = 0;
  while (text[index - 1 - backslashes] === '\\') backslashes++;
  return backslashes % 2 === 1;
}
