// What the user has forgotten or excluded. Changes are appended, so that two copies of us lose none.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { directories } from '../platform/directories.ts';
import { codeOf, Failure, messageOf, orUndefined } from '../platform/failure.ts';
import { decodeText } from '../text/decode-text.ts';
import { appendToFile } from './files.ts';

const FORMAT_VERSION = 1;
const PATH = join(directories.data, 'exclusions.jsonl');

const Change = v.variant('type', [
  // `lines` are the hashes of those in which other sessions' handoffs repeat it.
  v.object({ type: v.literal('forget'), id: v.string(), lines: v.optional(v.array(v.string())) }),
  v.object({ type: v.picklist(['exclude', 'include']), directory: v.string() }),
]);
export type Change = v.InferOutput<typeof Change>;

const Line = v.pipe(
  v.string(),
  v.parseJson(),
  v.looseObject({
    version: v.literal(
      FORMAT_VERSION,
      `its version is not the number ${FORMAT_VERSION}, so a newer handoff-tui may have written it`,
    ),
  }),
);

export function recordChange(change: Change): void {
  appendToFile(PATH, `\n${JSON.stringify({ version: FORMAT_VERSION, ...change })}\n`);
}

export function hashOfLine(line: string): string {
  return createHash('sha256').update(line.trim()).digest('hex').slice(0, 16);
}

/** A damaged log stops search, which says how to mend it. It must not stop a handoff. */
function forgettings(): Extract<Change, { type: 'forget' }>[] {
  return (orUndefined(readChanges) ?? []).filter((change) => change.type === 'forget');
}

export function forgottenSessions(): string[] {
  return forgettings().map(({ id }) => id);
}

/** For a handoff that stands in a transcript, which we cannot change. */
export function withoutForgottenLines(handoff: string): string {
  const forgotten = new Set(forgettings().flatMap(({ lines = [] }) => lines));
  if (forgotten.size === 0) return handoff;
  return handoff
    .split('\n')
    .filter((line) => !forgotten.has(hashOfLine(line)))
    .join('\n');
}

export function isForgotten(sessionId: string): boolean {
  return forgottenSessions().includes(sessionId);
}

/** Throws if a line cannot be read: to pass over it would bring back what the user had removed. */
export function readChanges(): Change[] {
  let lines: string[];
  try {
    lines = decodeText(readFileSync(PATH)).split(/\r\n?|\n/);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
    throw new Failure(`Cannot read ${PATH}: ${messageOf(error)}.`);
  }
  return lines.flatMap((line, index) => {
    try {
      return line.trim() === '' ? [] : [v.parse(Change, v.parse(Line, line))];
    } catch (error) {
      throw new Failure(`Cannot read line ${index + 1} of ${PATH}: ${messageOf(error)}. Mend or delete that line.`);
    }
  });
}
