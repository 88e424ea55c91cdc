import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseObject, stringIn } from '../../../platform/json.ts';
import { listFiles, newestFirst } from '../../../platform/list-files.ts';
import { decodeText } from '../../../text/decode-text.ts';
import type { JsonlFormat } from '../../../transcript/jsonl/jsonl-format.ts';
import { jsonlSource } from '../../../transcript/jsonl/jsonl-source.ts';
import type { Environment, SessionSource } from '../../../transcript/session-source.ts';
import { PI_VARIABLES } from '../protocol.ts';
import { otherBranches } from './branches.ts';
import { isEntry, isHeader, PiReader, sessionIdIn } from './reader.ts';

/** Its own, and those that the user has named. Older sessions stay where they were. */
async function sessionFolders(env: Environment): Promise<string[]> {
  const expanded = (path: string): string => resolve(path.replace(/^~(?=$|[\\/])/, () => env.HOME || homedir()));
  const home = expanded(env[PI_VARIABLES.home] || '~/.pi/agent');
  const settings = await readFile(join(home, 'settings.json')).then(decodeText, () => '');
  const named = [env[PI_VARIABLES.sessionFolder], stringIn(parseObject(settings)?.sessionDir)];
  return [join(home, 'sessions'), ...named.flatMap((path) => (path ? expanded(path) : []))];
}

const piFormat: JsonlFormat = {
  agent: 'pi',
  displayName: 'pi',
  recognises: (record) => isHeader(record) || isEntry(record),
  createReader: () => new PiReader(),

  async list(env) {
    const files = await Promise.all((await sessionFolders(env)).map((folder) => listFiles(folder, 1)));
    return newestFirst([...new Set(files.flat())]).flatMap(({ path, modifiedAt }) => {
      const id = sessionIdIn(path);
      return id ? { id, location: path, modifiedAt } : [];
    });
  },
};

export const piSource: SessionSource = {
  ...jsonlSource(piFormat),
  otherBranches,

  /** A new branch takes back what has been read of the old one. */
  async open(path, options) {
    const reader = new PiReader();
    const source = jsonlSource({ ...piFormat, createReader: () => reader });
    const cursor = await source.open(path, { ...options, maySkim: false });
    let turnings: number | undefined;
    return {
      progress: () => cursor.progress(),
      async advance(emit) {
        const growth = await cursor.advance(emit);
        turnings ??= reader.turnings;
        return reader.turnings > turnings ? 'rewritten' : growth;
      },
    };
  },
};
