import { createHash } from 'node:crypto';
import { closeSync, fsyncSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { codeOf, Failure, messageOf } from '../platform/failure.ts';

const PRIVATE_DIRECTORY = 0o700;
const PRIVATE_FILE = 0o600;

const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the file system is read-only',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  ENOTDIR: 'a file stands where a folder should be',
  EEXIST: 'a file stands where a folder should be',
};

function writing(path: string, write: () => void): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_DIRECTORY });
    write();
  } catch (error) {
    throw unwritable(path, error);
  }
}

function unwritable(path: string, error: unknown): Failure {
  const cause = CAUSES[codeOf(error) ?? ''] ?? messageOf(error);
  return new Failure(`Cannot write to ${dirname(path)}: ${cause}.`, { cause: error });
}

/** The library's own write is one call, which a filling disk cuts short with no error. So we fill its draft. */
export function draftOf(content: string | Buffer): writeFileAtomic.Options {
  return { mode: PRIVATE_FILE, tmpfileCreated: (draft) => writeFileSync(draft, content) };
}

/** A kill at any moment leaves the old content or the new. */
export function replaceFile(path: string, content: string | Buffer, { fsync = true }: { fsync?: boolean } = {}): void {
  writing(path, () => writeFileAtomic.sync(path, '', { ...draftOf(content), fsync }));
}

/** As `replaceFile`, for a caller with thousands to write: it waits for the disk on another thread. */
export async function replaceFileAsync(path: string, content: Buffer): Promise<void> {
  writing(path, () => {});
  await writeFileAtomic(path, '', draftOf(content)).catch((error: unknown) => {
    throw unwritable(path, error);
  });
}

/** Returns once the text is on the disk. */
export function appendToFile(path: string, text: string): void {
  writing(path, () => {
    const file = openSync(path, 'a', PRIVATE_FILE);
    try {
      writeFileSync(file, text);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
  });
}

/** Turns outside text, such as a session id, into one path segment. */
export function fileNameFor(text: string): string {
  return text.replace(/[^\w-]+/g, '-').slice(0, 80) || '-';
}

/** Readable, yet distinct for two projects of one name. */
export function folderNameFor(project: string): string {
  return `${fileNameFor(basename(project))}-${createHash('sha256').update(project).digest('hex').slice(0, 8)}`;
}
