// A digest is all that we keep of a session. It is the record: it outlives both the transcript and the index.
// Its file is lines of JSON, each gzipped by itself: a preface of a fixed size, the head, and the blocks of turns.
import { closeSync, fstatSync, openSync, readFileSync, readSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { constants, gunzipSync, gzipSync } from 'node:zlib';
import * as v from 'valibot';
import { directories } from '../../platform/directories.ts';
import { Failure, messageOf, orUndefined } from '../../platform/failure.ts';
import { listFiles } from '../../platform/list-files.ts';
import { redactionStamp } from '../../secrets/own-rules.ts';
import { fileNameFor, replaceFileAsync } from '../../store/files.ts';
import { type Digest, FORMAT_VERSION, Head, Preface } from './digest-format.ts';
import { digestOfVersion1 } from './digest-version-1.ts';
import { redactedAnew } from './redact-digest.ts';
import { type Block, gzipLine } from './turn-record.ts';

export type { Digest };

const FOLDER = join(directories.data, 'digests');
const EXTENSION = '.json.gz';
const PREFACE_CHARACTERS = 47;
const PREFACE_BYTES = prefaceOf(0).length;

/** Its blocks are read when they are needed, and by then the indexer may have written a newer one. */
export class DigestReplaced extends Failure {}

/** Names a session among those of every agent, in the index and in the folder of digests. */
export function sessionKey({ agent, id }: { agent: string; id: string }): string {
  return `${agent}/${fileNameFor(id)}`;
}

const pathOf = (key: string): string => join(FOLDER, key + EXTENSION);

export async function digestKeys(): Promise<string[]> {
  const paths = (await listFiles(FOLDER, 1)).filter((path) => path.endsWith(EXTENSION));
  return paths.map((path) => path.slice(FOLDER.length + 1, -EXTENSION.length).replace(sep, '/'));
}

/** Redacted by today's rules. */
export function readDigest(key: string): Digest {
  const path = pathOf(key);
  try {
    const [digest, redaction] = [digestIn(path), redactionStamp()];
    return digest.redaction === redaction ? digest : redactedAnew(digest, redaction);
  } catch (error) {
    throw new Failure(`Cannot read the digest ${path}: ${messageOf(error)}.`, { cause: error });
  }
}

export function findDigest(key: string): Digest | undefined {
  return orUndefined(() => readDigest(key));
}

/** As it is stored, to see whether it is up to date. Unless it is, none of its text may be shown. */
export function peekDigest(key: string): Digest | undefined {
  return orUndefined(() => digestIn(pathOf(key)));
}

export async function writeDigest(digest: Digest): Promise<void> {
  const { blocks, ...numbering } = digest.record;
  const packed = blocks.map((block) => block.bytes());
  const table = blocks.map(({ exchanges, offsets }, index) => ({ exchanges, offsets, size: packed[index]?.length }));
  const head = gzipLine({ ...digest, record: { ...numbering, blocks: table } });
  await replaceFileAsync(pathOf(sessionKey(digest.entry)), Buffer.concat([prefaceOf(head.length), head, ...packed]));
}

export function removeDigest(key: string): void {
  rmSync(pathOf(key), { force: true });
}

function prefaceOf(headSize: number): Buffer {
  const line = JSON.stringify({ version: FORMAT_VERSION, headSize }).padEnd(PREFACE_CHARACTERS);
  return gzipSync(`${line}\n`, { level: constants.Z_NO_COMPRESSION });
}

function digestIn(path: string): Digest {
  const read = readerOf(path);
  const preface = orUndefined(() => gunzipSync(read(0, PREFACE_BYTES)).toString());
  if (preface === undefined) return digestOfVersion1(gunzipSync(readFileSync(path)).toString());
  const { headSize } = v.parse(Preface, preface);
  const { record, ...head } = v.parse(Head, gunzipSync(read(PREFACE_BYTES, headSize)).toString());
  let end = PREFACE_BYTES + headSize;
  const blocks = record.blocks.map(({ size, ...block }): Block => {
    const start = end;
    end += size;
    return { ...block, bytes: () => read(start, size) };
  });
  if (read(end - 1, 1).length === 0) throw new Error('it is cut short');
  return { ...head, record: { ...record, blocks } };
}

/** Reads parts of one file, which it does not hold open. */
function readerOf(path: string): (start: number, size: number) => Buffer {
  let identity: string | undefined;
  return (start, size) => {
    const file = identity === undefined ? openSync(path, 'r') : orUndefined(() => openSync(path, 'r'));
    try {
      const stats = file === undefined ? undefined : fstatSync(file);
      identity ??= `${stats?.ino} ${stats?.mtimeMs}`;
      if (file === undefined || identity !== `${stats?.ino} ${stats?.mtimeMs}`)
        throw new DigestReplaced(`The digest ${path} was replaced while it was read. Try again.`);
      const bytes = Buffer.allocUnsafe(size);
      return bytes.subarray(0, readSync(file, bytes, 0, size, start));
    } finally {
      if (file !== undefined) closeSync(file);
    }
  };
}
