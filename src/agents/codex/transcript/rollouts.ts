// Where Codex keeps its threads: sessions/YYYY/MM/DD/rollout-<time>-<thread>[_<rewind>].jsonl[.zst]
import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isObject, type JsonObject, objectIn, parseObject, stringIn } from '../../../platform/json.ts';
import { listFiles, newestFirst } from '../../../platform/list-files.ts';
import { openingRecords } from '../../../transcript/jsonl/read-records.ts';
import type { Environment, SessionFile, TranscriptFormat } from '../../../transcript/jsonl/transcript-format.ts';
import { codexHome } from '../home.ts';

const ROLLOUT = /^rollout-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-([^_]+?)(?:_(.+?))?\.jsonl(?:\.zst)?$/;
const DATED_FOLDER = /^(.*)[\\/]\d{4}[\\/]\d\d[\\/]\d\d$/;
const DATE_DEPTH = 3;
/** The first turn names its model within this many records. */
const RECORDS_TO_MODEL = 12;
const REVIEW_MODEL = /review|guardian/;

export function isSubagent(meta: JsonObject): boolean {
  return meta.thread_source === 'subagent' || (isObject(meta.source) && 'subagent' in meta.source);
}

/** Each thread once, by its newest file: a rewind starts another, and an old one may be there compressed too. */
export async function listThreads(env: Environment): Promise<SessionFile[]> {
  const home = codexHome(env);
  const [paths, names] = await Promise.all([rolloutsUnder(home), threadNames(home)]);
  // By name, which starts with the time: the file that a rewind left behind can still be written to afterwards.
  const currentById = new Map(byName(paths).map((path) => [ROLLOUT.exec(basename(path))?.[1] ?? '', path]));
  return newestFirst([...currentById.values()]).map((file) => {
    const id = ROLLOUT.exec(basename(file.path))?.[1] ?? '';
    return { id, ...file, title: names.get(id) };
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

/** A subagent's, or that of the model that reviews approvals. */
export async function isSideThread(path: string, format: TranscriptFormat): Promise<boolean> {
  let count = 0;
  try {
    for await (const { type, payload } of openingRecords(path, [format])) {
      if (count === 0 && isSubagent(objectIn(payload))) return true;
      if (type === 'turn_context') return REVIEW_MODEL.test(stringIn(objectIn(payload).model));
      if (++count === RECORDS_TO_MODEL) break;
    }
  } catch {
    // Taken for a session, so that whoever opens it is told what is wrong with it.
  }
  return false;
}
