// A digest is all that we keep of a session. It is the record: it outlives both the transcript and the index.
import { readFileSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { constants, gunzipSync, gzipSync } from 'node:zlib';
import * as v from 'valibot';
import { StoredItem } from '../../handoff/edits/stored-item.ts';
import type { Handoff } from '../../handoff/model.ts';
import { directories } from '../../platform/directories.ts';
import { Failure, messageOf } from '../../platform/failure.ts';
import { listFiles } from '../../platform/list-files.ts';
import { fileNameFor, replaceFileAsync } from '../../store/files.ts';
import { type Document, VOICES } from '../entry.ts';

const FORMAT_VERSION = 1;
const FOLDER = join(directories.data, 'digests');
const EXTENSION = '.json.gz';

export interface Digest extends Document {
  /** The state of the transcript that it was made from. */
  stamp: string;
  /** As the transcript alone gives it: without the user's marks, which are in the journal. */
  handoff: Handoff;
  activity: number;
}

const text = v.string();
const StoredDigest = v.pipe(
  text,
  v.parseJson(),
  v.object({
    version: v.literal(FORMAT_VERSION, 'it was written by a newer handoff-tui'),
    stamp: text,
    entry: v.object({
      ...{ kind: v.literal('session'), id: text, agent: text, sessionId: text, path: text, directory: text },
      ...{ title: text, branch: v.optional(text), updatedAt: v.number(), lead: text, trail: v.optional(text) },
    }),
    passages: v.array(v.tuple([v.picklist(VOICES), text])),
    handoff: v.looseObject({
      origin: v.looseObject({ machine: text, agent: text, sessionId: text, directory: text, transcript: text }),
      items: v.array(StoredItem),
    }),
    activity: v.number(),
  }),
);

/** Names a session among those of every agent, in the index and in the folder of digests. */
export function sessionKey({ agent, id }: { agent: string; id: string }): string {
  return `${agent}/${fileNameFor(id)}`;
}

const pathOf = (key: string): string => join(FOLDER, key + EXTENSION);

export async function digestKeys(): Promise<string[]> {
  const paths = (await listFiles(FOLDER, 1)).filter((path) => path.endsWith(EXTENSION));
  return paths.map((path) => path.slice(FOLDER.length + 1, -EXTENSION.length).replace(sep, '/'));
}

export function readDigest(key: string): Digest {
  try {
    return v.parse(StoredDigest, gunzipSync(readFileSync(pathOf(key))).toString());
  } catch (error) {
    throw new Failure(`Cannot read the digest ${pathOf(key)}: ${messageOf(error)}.`, { cause: error });
  }
}

export function findDigest(key: string): Digest | undefined {
  try {
    return readDigest(key);
  } catch {
    return undefined;
  }
}

export async function writeDigest(digest: Digest): Promise<void> {
  await replaceFileAsync(
    pathOf(sessionKey(digest.entry)),
    gzipSync(JSON.stringify({ version: FORMAT_VERSION, ...digest }), { level: constants.Z_BEST_SPEED }),
  );
}

export function removeDigest(key: string): void {
  rmSync(pathOf(key), { force: true });
}
