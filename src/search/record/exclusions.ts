import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { isWithin } from '../../platform/confined.ts';
import { directories } from '../../platform/directories.ts';
import { codeOf, Failure, messageOf } from '../../platform/failure.ts';
import { appendToFile } from '../../store/files.ts';
import { decodeText } from '../../text/decode-text.ts';
import type { Identity } from '../entry.ts';

const FORMAT_VERSION = 1;
const PATH = join(directories.data, 'exclusions.jsonl');

const Change = v.variant('type', [
  v.object({ type: v.literal('forget'), id: v.string() }),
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

/** What the user has taken out of search for good. Changes are appended, so that two copies of us lose none. */
export class Exclusions {
  readonly forgotten = new Set<string>();
  readonly projects = new Set<string>();

  /** Throws if a line cannot be read: to pass over it would bring back what the user had removed. */
  constructor() {
    for (const change of readChanges()) {
      if (change.type === 'forget') this.forgotten.add(change.id);
      else if (change.type === 'exclude') this.projects.add(change.directory);
      else this.projects.delete(change.directory);
    }
  }

  static record(change: Change): void {
    appendToFile(PATH, `\n${JSON.stringify({ version: FORMAT_VERSION, ...change })}\n`);
  }

  /** A forgotten session takes with it what was written from it. */
  cover({ id, sessionId = id, directory }: Omit<Identity, 'kind'>): boolean {
    if (this.forgotten.has(id) || this.forgotten.has(sessionId)) return true;
    return [...this.projects].some((project) => isWithin(project, directory));
  }
}

function readChanges(): Change[] {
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
