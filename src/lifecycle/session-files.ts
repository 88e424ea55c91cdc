import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { findHandoff } from '../handoff/render/parse.ts';
import { directories } from '../platform/directories.ts';
import { orUndefined } from '../platform/failure.ts';
import { objectIn, parseObject, stringIn } from '../platform/json.ts';
import { listFiles } from '../platform/list-files.ts';
import { ARCHIVE_FOLDER } from './archive.ts';
import { isRollingHandoff, latestIn, type RollingPlaces, rollingFolders } from './rolling-handoff.ts';

/** A handoff, a journal or a record of state, and the session that it was made from or for. */
export interface SessionFile {
  path: string;
  format: 'json' | 'lines-of-json' | 'text';
  /** Empty for a file that is about several, such as the hooks' log. */
  session: string;
}

const JOURNAL = /^(session|handoff)-(.+)\.jsonl$/;

/** By what they say, not by their schemas: a file that is torn, or from another version, holds words all the same. */
export async function sessionFiles(places: readonly RollingPlaces[]): Promise<SessionFile[]> {
  const saved = (await listFiles(ARCHIVE_FOLDER, 1)).map((path) => {
    const text = contentOf(path);
    const field = (name: string): string => text.split(`"${name}":"`, 2)[1]?.split('"', 1)[0] ?? '';
    return { path, format: 'json' as const, session: field('sessionId'), id: field('id') };
  });
  const journals = (await listFiles(join(directories.data, 'journals'), 0)).map((path): SessionFile => {
    const [, kind, id = ''] = JOURNAL.exec(basename(path)) ?? [];
    const session = kind === 'handoff' ? (saved.find((handoff) => handoff.id === id)?.session ?? '') : id;
    return { path, format: 'lines-of-json', session };
  });
  const state = (await listFiles(directories.state, 1)).map(stateFile);
  return [...saved, ...journals, ...(await Promise.all(places.map(rollingFiles))).flat(), ...state];
}

export function contentOf(path: string): string {
  return orUndefined(() => readFileSync(path, 'utf8')) ?? '';
}

async function rollingFiles(places: RollingPlaces): Promise<SessionFile[]> {
  const latest = latestIn(places.root);
  const folders = await Promise.all(rollingFolders(places).map((folder) => listFiles(folder, 1)));
  const files: SessionFile[] = [];
  for (const path of [...folders.flat(), latest.text]) {
    // The hook tools write theirs in the same places.
    if (!(await isRollingHandoff(path))) continue;
    const session = findHandoff(contentOf(path))?.origin.sessionId ?? '';
    files.push({ path, format: 'text', session });
    if (path === latest.text) files.push({ path: latest.pointer, format: 'json', session });
  }
  return files;
}

/** A record names its session, or the one that its text came from, or is named after it. */
function stateFile(path: string): SessionFile {
  const record = parseObject(contentOf(path));
  if (!record && basename(path).includes('.log')) return { path, format: 'text', session: '' };
  const named = stringIn(record?.source) || stringIn(objectIn(record?.session).id);
  return { path, format: 'json', session: named || basename(path).replace(/\..*/, '') };
}
