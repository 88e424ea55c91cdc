import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { directories } from '../settings/directories.ts';
import { type ArchiveFile, archivesNamedFor, newestFileFirst, pathOf } from './archive-files.ts';
import { isSameAgent, slugOf } from './names.ts';
import { idsOf, type Project } from './project.ts';
import type { MemoryStore, Report, StoredMemo } from './store.ts';

const FORMAT_VERSION = 1;

/** What reading an agent's archives found. An archive never changes, so this holds until more of them arrive. */
interface Survey {
  /** How many were read, and the name that sorts last among them. */
  count: number;
  last: string;
  /** The name of each project's newest. */
  latest: [project: string, name: string][];
  /** These are tried again each time: they may have been mended or downloaded since. */
  unreadable: string[];
}

const NO_SURVEY: Survey = { count: 0, last: '', latest: [], unreadable: [] };

/** The newest private state that this agent archived in a project. Only archives not seen before are opened. */
export function latestArchiveOf(store: MemoryStore, project: Project, report: Report): StoredMemo | undefined {
  const files = archivesNamedFor(store, store.agent);
  if (files.length === 0) return undefined;
  const ids = idsOf(project);
  const find = (known: Survey): StoredMemo | 'outdated' | undefined => {
    const survey = extended(store, files, known, report);
    if (!survey) return 'outdated';
    if (JSON.stringify(survey) !== JSON.stringify(known)) saveSurvey(store, survey);
    const names = survey.latest.flatMap(([id, name]) => (ids.includes(id) ? name : []));
    const [newest] = files.filter(({ name }) => names.includes(name)).sort(newestFileFirst);
    if (!newest) return undefined;
    const memo = store.tryRead(pathOf(newest), 'archive');
    return memo && ids.includes(projectOf(store, memo) ?? '') ? memo : 'outdated';
  };
  const found = find(loadSurvey(store));
  const afresh = found === 'outdated' ? find(NO_SURVEY) : found;
  return afresh === 'outdated' ? undefined : afresh;
}

function projectOf(store: MemoryStore, memo: StoredMemo): string | undefined {
  return isSameAgent(memo.agent, store.agent) && !memo.archivedFrom ? memo.project : undefined;
}

/** Nothing, if archives have come or gone among those that the survey covers. */
function extended(store: MemoryStore, files: ArchiveFile[], known: Survey, report: Report): Survey | undefined {
  const unseen = files.filter(({ name }) => name > known.last);
  if (files.length - unseen.length !== known.count) return undefined;
  const mentioned = new Set([...known.latest.map(([, name]) => name), ...known.unreadable]);
  const byName = new Map(files.filter(({ name }) => mentioned.has(name)).map((file) => [file.name, file]));
  if (byName.size < mentioned.size) return undefined;

  const latest = new Map(known.latest.map(([id, name]) => [id, byName.get(name) as ArchiveFile]));
  const unreadable: string[] = [];
  for (const file of [...known.unreadable.flatMap((name) => byName.get(name) ?? []), ...unseen]) {
    const memo = store.tryRead(pathOf(file), 'archive', file.name > known.last ? report : undefined);
    if (!memo) unreadable.push(file.name);
    const id = memo && projectOf(store, memo);
    if (id === undefined) continue;
    const rival = latest.get(id);
    if (!rival || newestFileFirst(file, rival) < 0) latest.set(id, file);
  }
  return {
    count: files.length,
    last:
      unseen
        .map(({ name }) => name)
        .sort()
        .at(-1) ?? known.last,
    latest: [...latest].map(([id, { name }]) => [id, name]),
    unreadable,
  };
}

function surveyPath({ root, agent }: MemoryStore): string {
  return join(directories.cache, 'memory', `${slugOf(agent)}--${slugOf(root.slice(-60))}.json`);
}

function loadSurvey(store: MemoryStore): Survey {
  try {
    const { version, root, agent, survey } = JSON.parse(readFileSync(surveyPath(store), 'utf8'));
    return version === FORMAT_VERSION && root === store.root && agent === store.agent ? survey : NO_SURVEY;
  } catch {
    return NO_SURVEY;
  }
}

function saveSurvey(store: MemoryStore, survey: Survey): void {
  const path = surveyPath(store);
  const content = JSON.stringify({ version: FORMAT_VERSION, root: store.root, agent: store.agent, survey });
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(`${path}.${process.pid}`, content);
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // Without a cache the next start is slower, and no less right.
  }
}
