import { closeSync, openSync, readSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { orUndefined } from '../../../platform/failure.ts';
import { stringIn } from '../../../platform/json.ts';
import { listFiles, newestFirst } from '../../../platform/list-files.ts';
import type { JsonlFormat } from '../../../transcript/jsonl/jsonl-format.ts';
import { jsonlSource } from '../../../transcript/jsonl/jsonl-source.ts';
import type { Environment, SessionInfo, SessionSource } from '../../../transcript/session-source.ts';
import { projectStores } from '../home.ts';
import { sizeOf } from './landmarks.ts';
import { directoryOf, GeminiReader } from './reader.ts';
import { isWholeFile, wholeFileCursor } from './whole-file.ts';

const MESSAGE_TYPES = new Set(['user', 'gemini', 'info', 'warning', 'error']);
const SESSION_FILE = /^session-.+\.jsonl?$/;
const HEADING = /^\s*\{\s*"sessionId":\s*"([^"]+)",\s*"projectHash"/;
const HEADING_BYTES = 256;

/** A file's name has only the first letters of it. */
function idOf(path: string): string | undefined {
  return orUndefined(() => {
    const file = openSync(path, 'r');
    try {
      const start = Buffer.alloc(HEADING_BYTES);
      return HEADING.exec(start.toString('utf8', 0, readSync(file, start)))?.[1];
    } finally {
      closeSync(file);
    }
  });
}

async function projectFolders(env: Environment): Promise<string[]> {
  const inStore = async (store: string): Promise<string[]> =>
    (await readdir(store).catch(() => [])).map((name) => join(store, name));
  return (await Promise.all(projectStores(env).map(inStore))).flat();
}

/** A resume, and a move to a newer format or folder, each leave a second file with the same id. */
function standsFor(one: string, other: string): boolean {
  return isWholeFile(one) === isWholeFile(other) ? sizeOf(one) > sizeOf(other) : isWholeFile(other);
}

async function sessionsOf(folders: readonly string[]): Promise<SessionInfo[]> {
  const paths = (await Promise.all(folders.map((folder) => listFiles(join(folder, 'chats'), 0)))).flat();
  const sessions = new Map<string, SessionInfo>();
  for (const { path, modifiedAt } of newestFirst(paths.filter((each) => SESSION_FILE.test(basename(each))))) {
    const id = idOf(path);
    const twin = id && sessions.get(id);
    if (id && (!twin || standsFor(path, twin.location))) sessions.set(id, { id, location: path, modifiedAt });
  }
  return [...sessions.values()].sort((one, other) => other.modifiedAt - one.modifiedAt);
}

/** Newest first. */
export async function sessionsIn(directory: string): Promise<SessionInfo[]> {
  return sessionsOf((await projectFolders(process.env)).filter((folder) => directoryOf(folder) === directory));
}

const geminiFormat: JsonlFormat = {
  agent: 'gemini',
  displayName: 'Gemini CLI',
  recognises: (record) =>
    ['projectHash', '$set', '$patch', '$rewindTo'].some((key) => key in record) ||
    (MESSAGE_TYPES.has(stringIn(record.type)) && ['id', 'timestamp', 'content'].every((key) => key in record)),
  createReader: (transcript) => new GeminiReader(transcript),
  list: async (env) => sessionsOf(await projectFolders(env)),
};

const lines = jsonlSource(geminiFormat);

export const geminiSource: SessionSource = {
  ...lines,
  owns: async (path) => (isWholeFile(path) ? idOf(path) !== undefined : lines.owns(path)),
  describe: async (path) =>
    isWholeFile(path) ? { kind: 'main', directory: directoryOf(dirname(dirname(path))) } : lines.describe(path),
  open: async (path, options) => (isWholeFile(path) ? wholeFileCursor(path, options) : lines.open(path, options)),
};
