// Where Codex keeps its threads: sessions/YYYY/MM/DD/rollout-<time>-<thread>[_<rewind>].jsonl[.zst]

import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isObject, type JsonObject, objectIn, parseObject, stringIn } from '../../../platform/json.ts';
import { listFiles, newestFirst } from '../../../platform/list-files.ts';
import type { Environment, SessionInfo } from '../../../transcript/session-source.ts';
import { codexHome } from '../home.ts';

const ROLLOUT = /^rollout-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-([^_]+?)(?:_(.+?))?\.jsonl(?:\.zst)?$/;
const DATED_FOLDER = /^(.*)[\\/]\d{4}[\\/]\d\d[\\/]\d\d$/;
const DATE_DEPTH = 3;

export function isSubagent(meta: JsonObject): boolean {
  return meta.thread_source === 'subagent' || (isObject(meta.source) && 'subagent' in meta.source);
}

/** Each thread once, by its newest file: a rewind starts another, and an old one may be there compressed too. */
export async function listThreads(env: Environment): Promise<SessionInfo[]> {
  const home = codexHome(env);
  const [paths, names] = await Promise.all([rolloutsUnder(home), threadNames(home)]);
  // By name, which starts with the time: the file that a rewind left behind can still be written to afterwards.
  const currentById = new Map(byName(paths).map((path) => [ROLLOUT.exec(basename(path))?.[1] ?? '', path]));
  return newestFirst([...currentById.values()]).map(({ path, modifiedAt }) => {
    const id = ROLLOUT.exec(basename(path))?.[1] ?? '';
    return { id, location: path, modifiedAt, title: names.get(id) };
  });
}

/** Each renaming adds a line, so the last for a thread counts. */
async function threadNames(home: string): Promise<Map<string, string>> {
  const lines = (await readFile(join(home, 'session_index.jsonl'), 'utf8').catch(() => '')).split('\n');
  const named = lines.map((line) => objectIn(parseObject(line))).filter((entry) => entry.thread_name);
  return new Map(named.map((entry) => [stringIn(entry.id), stringIn(entry.thread_name)]));
}

/** The rollout with that id, looked for beside `neighbour` and then in the rest of its store. */
export async function findRollout(id: string, neighbour: string): Promise<string | undefined> {
  const isWanted = (path: string): boolean => {
    const [, thread, rewind] = ROLLOUT.exec(basename(path)) ?? [];
    return (rewind ?? thread) === id;
  };
  const folder = dirname(neighbour);
  const beside = (await listFiles(folder, 0)).find(isWanted);
  const store = DATED_FOLDER.exec(folder)?.[1] ?? (basename(folder) === 'archived_sessions' ? folder : undefined);
  return beside ?? (store && (await rolloutsUnder(dirname(store))).find(isWanted));
}

async function rolloutsUnder(home: string): Promise<string[]> {
  const lists = await Promise.all(
    ['sessions', 'archived_sessions'].map((name) => listFiles(join(home, name), DATE_DEPTH)),
  );
  return lists.flat().filter((path) => ROLLOUT.test(basename(path)));
}

/** Oldest first, and a compressed file before its plain twin. */
function byName(paths: readonly string[]): string[] {
  const nameOf = (path: string): string =>
    basename(path)
      .replace(/\.jsonl$/, '.plain')
      .replace(/\.jsonl\.zst$/, '.packed');
  return paths
    .map((path) => ({ path, name: nameOf(path) }))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ path }) => path);
}
