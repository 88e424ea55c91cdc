import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { idsOf, type Project } from '../git/project.ts';
import { directories } from '../platform/directories.ts';
import { orUndefined } from '../platform/failure.ts';
import { replaceFile } from '../store/files.ts';
import { type ArchiveFile, archiveFolders, filesIn, namedFor, newestFileFirst, pathOf } from './archive-files.ts';
import { isSameAgent, slugOf } from './names.ts';
import type { MemoryStore, Report, StoredMemo } from './store.ts';

const FORMAT_VERSION = 1;
/** A folder changed this recently may change again without its time moving on. FAT counts in steps of two seconds. */
const CLOCK_STEP_MS = { fine: 20, coarse: 2000 };

/** What reading an agent's archives found. An archive never changes, so it holds for as long as its folder does not. */
interface Survey {
  /** When each folder had last changed. One with a file that could not be read is absent, and is read again. */
  folders: Record<string, number>;
  /** Each project's newest. */
  latest: [project: string, file: ArchiveFile][];
}

const NO_SURVEY: Survey = { folders: {}, latest: [] };

/** The newest private state that this agent archived in a project. Only folders that have changed are read. */
export function latestArchiveOf(store: MemoryStore, project: Project, report: Report): StoredMemo | undefined {
  const ids = idsOf(project);
  // The second look is for an archive that has been deleted or edited since it was surveyed.
  for (const known of [loadSurvey(store), NO_SURVEY]) {
    const own = upToDate(store, known, report).latest.filter(([id]) => ids.includes(id));
    const [newest] = own.map(([, file]) => file).sort(newestFileFirst);
    if (!newest) return undefined;
    const memo = store.tryRead(pathOf(newest), 'archive');
    if (memo && ids.includes(projectOf(store, memo) ?? '')) return memo;
  }
  return undefined;
}

function projectOf(store: MemoryStore, memo: StoredMemo): string | undefined {
  return isSameAgent(memo.agent, store.agent) && !memo.archivedFrom ? memo.project : undefined;
}

function upToDate(store: MemoryStore, known: Survey, report: Report): Survey {
  const folders: Survey['folders'] = {};
  const latest = new Map(known.latest);
  let hasChanged = false;
  for (const folder of archiveFolders(store)) {
    const changedAt = statSync(folder, { throwIfNoEntry: false })?.ctimeMs ?? 0;
    if (changedAt !== known.folders[folder]) {
      hasChanged = true;
      const isSettled = Date.now() - changedAt > CLOCK_STEP_MS[changedAt % 1000 === 0 ? 'coarse' : 'fine'];
      const files = namedFor(store.agent, filesIn(store, folder));
      if (!takeIn(store, files, latest, report) || !isSettled) continue;
    }
    folders[folder] = changedAt;
  }
  const survey = { folders, latest: [...latest] };
  if (hasChanged) saveSurvey(store, survey);
  return survey;
}

/** False if a file could not be read. */
function takeIn(store: MemoryStore, files: ArchiveFile[], latest: Map<string, ArchiveFile>, report: Report): boolean {
  let isWhole = true;
  for (const file of files) {
    const memo = store.tryRead(pathOf(file), 'archive', report);
    const id = memo && projectOf(store, memo);
    isWhole &&= memo !== undefined;
    if (id === undefined) continue;
    const rival = latest.get(id);
    const wasMoved = rival?.name === file.name && !existsSync(pathOf(rival));
    if (!rival || wasMoved || newestFileFirst(file, rival) < 0) latest.set(id, file);
  }
  return isWhole;
}

function surveyPath({ root, agent }: MemoryStore): string {
  return join(directories.cache, 'memory', `${slugOf(agent)}--${slugOf(root.slice(-60))}.json`);
}

const subjectOf = ({ root, episodic, agent }: MemoryStore): string =>
  [FORMAT_VERSION, root, episodic, agent].join('\n');

function loadSurvey(store: MemoryStore): Survey {
  const saved = orUndefined(() => JSON.parse(readFileSync(surveyPath(store), 'utf8')));
  return saved?.subject === subjectOf(store) ? saved.survey : NO_SURVEY;
}

function saveSurvey(store: MemoryStore, survey: Survey): void {
  try {
    replaceFile(surveyPath(store), JSON.stringify({ subject: subjectOf(store), survey }), { fsync: false });
  } catch {
    // Without a cache the next start is slower, and no less right.
  }
}
