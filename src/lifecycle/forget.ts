// Takes a session out of the handoffs, the journals and the state.
import { rmSync } from 'node:fs';
import { messageOf } from '../platform/failure.ts';
import { isObject, type JsonObject, objectIn, parseObject, stringIn } from '../platform/json.ts';
import { fileNameFor, replaceFile } from '../store/files.ts';
import type { Forgetting, Sayings } from '../transcript/sayings.ts';
import { contentOf, type SessionFile } from './session-files.ts';

/** The fields that hold what somebody said, in any of these files. The others hold ids, kinds and places. */
const PROSE = new Set('text words title lead focus offer goal rules tasks parts mends'.split(' '));

export function isOf(file: SessionFile, id: string): boolean {
  return file.session === id || file.session === fileNameFor(id);
}

/** What a session's handoffs or journal say, but for the items of earlier sessions and the state of git. */
export function proseOf(id: string, value: unknown, field = ''): string[] {
  if (typeof value === 'string') return PROSE.has(field) ? [value] : [];
  if (Array.isArray(value)) return value.flatMap((each) => proseOf(id, each, field));
  if (!isObject(value) || value.section === 'C' || transcriptOf(value)?.includes(id) === false) return [];
  return Object.entries(value).flatMap(([name, each]) => proseOf(id, each, name));
}

function transcriptOf(item: JsonObject): string | undefined {
  return stringIn(objectIn(item.source).transcript) || undefined;
}

export function recordsIn({ path, format }: SessionFile): JsonObject[] {
  const text = format === 'text' ? '' : contentOf(path);
  return (format === 'json' ? [text] : text.split('\n')).map(parseObject).filter(isObject);
}

/** Removes the session's own files, and its words from those that took them over. Gives the files that changed. */
export function forgetInFiles(
  files: SessionFile[],
  forgetting: Forgetting,
  report: (problem: string) => void,
): string[] {
  const { id, heirs } = forgetting;
  const changed: string[] = [];
  // Its own go last: after a kill, a second run knows its words by them.
  for (const file of [...files.filter((each) => !isOf(each, id)), ...files.filter((each) => isOf(each, id))]) {
    try {
      if (isOf(file, id)) rmSync(file.path, { force: true });
      else {
        const [, inherited] = [...heirs].find(([heir]) => isOf(file, heir)) ?? [];
        const sayings = file.session === '' && contentOf(file.path).includes(id) ? forgetting.sayings : inherited;
        if (!sayings || !rewrite(file, id, sayings)) continue;
      }
      changed.push(file.path);
    } catch (error) {
      report(messageOf(error));
    }
  }
  return changed;
}

function rewrite({ path, format }: SessionFile, id: string, sayings: Sayings): boolean {
  const revised = (line: string): string => {
    const record = parseObject(line);
    // A line that a crash left torn is of no use to anyone.
    if (!record) return sayings.areIn(line) ? '' : line;
    const json = JSON.stringify(withoutSession(record, id, sayings));
    return json === JSON.stringify(record) ? line : json;
  };
  const text = contentOf(path);
  const lines = format === 'json' ? [text] : text.split('\n');
  const result = format === 'text' ? sayings.takenFrom(text) : lines.map(revised).join('\n');
  if (result !== text) replaceFile(path, result);
  return result !== text;
}

/** Stored JSON of another session, without the items, deliveries and lines that it has from the forgotten one. */
export function withoutSession<Value>(stored: Value, id: string, sayings: Sayings): Value {
  const isTheirs = (entry: unknown): boolean => {
    if (!isObject(entry)) return false;
    if (entry.source === id || transcriptOf(entry)?.includes(id)) return true;
    // What the user typed into a later review is not lost to a chance phrase.
    const text = stringIn(entry.text);
    return 'section' in entry && sayings.areIn(text) && (entry.origin !== 'added' || sayings.makeUp(text));
  };
  const revised = (value: unknown, field: string): unknown => {
    if (typeof value === 'string') return PROSE.has(field) ? sayings.takenFrom(value) : value;
    if (Array.isArray(value)) return value.filter((each) => !isTheirs(each)).map((each) => revised(each, field));
    if (!isObject(value) || value.origin === 'added') return value;
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, revised(each, name)]));
  };
  return revised(stored, '') as Value;
}
