import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { idsOf, type Project } from '../git/project.ts';
import { directories } from '../platform/directories.ts';
import { orUndefined } from '../platform/failure.ts';
import { forgottenSessions } from '../store/exclusion-log.ts';
import { replaceFile } from '../store/files.ts';
import { type ArchiveFile, archiveFolders, filesIn, namedFor, newestFileFirst, pathOf } from './archive-files.ts';
import { isStateOf, type Place } from './memo.ts';
import { isSameAgent, slugOf } from './names.ts';
import type { MemoryStore, Report, StoredMemo } from './store.ts';

const FORMAT_VERSION = 2;
const SURVEYS = join(directories.cache, 'memory');
/** A folder changed this recently may change again without its time moving on. FAT counts in steps of two seconds. */
const CLOCK_STEP_MS = { fine: 20, coarse: 2000 };

/** What reading an agent's archives found. An archive never changes, so it holds for as long as its folder does not. */
interface Survey {
  /** When each folder had last changed. One with a file that could not be read is absent, and is read again. */
  folders: Record<string, number>;
  /** The newest of each project, worktree and branch. */
  latest: Located[];
}

type Located = ArchiveFile & Place & { project: string };

const keyOf = ({ project, worktree, branch }: Located): string => JSON.stringify([project, worktree, branch]);

const NO_SURVEY: Survey = { folders: {}, latest: [] };

/** The private states that this agent has archived in a project. Only folders that have changed are read. */
export class LatestArchives {
  readonly #store: MemoryStore;
  readonly #ids: string[];
  readonly #report: Report;
  #survey?: Survey;

  constructor(store: MemoryStore, project: Project, report: Report) {
    this.#store = store;
    this.#ids = idsOf(project);
    this.#report = report;
  }

  newest(isWanted: (place: Place) => boolean, mayLookAgain = true): StoredMemo | undefined {
    const store = this.#store;
    this.#survey ??= upToDate(store, loadSurvey(store), this.#report);
    const wanted = this.#survey.latest.filter((file) => this.#ids.includes(file.project) && isWanted(file));
    const [file] = wanted.sort(newestFileFirst);
    const memo = file && store.tryRead(pathOf(file), 'archive');
    if (!file || (memo && projectOf(store, memo, forgottenSessions()) === file.project)) return memo;
    if (!mayLookAgain) return undefined;
    // It has been deleted or edited since it was surveyed.
    this.#survey = upToDate(store, NO_SURVEY, this.#report);
    return this.newest(isWanted, false);
  }
}

/** A survey holds the names of archives, and so the first words of each. */
export function removeSurveys(): void {
  rmSync(SURVEYS, { recursive: true, force: true });
}

/** Nothing unless it is a private state of this agent's. A sync client may bring back one that was forgotten. */
function projectOf(store: MemoryStore, memo: StoredMemo, forgotten: string[]): string | undefined {
  const isOwn = isSameAgent(memo.agent, store.agent) && !memo.archivedFrom;
  return isOwn && !forgotten.some((id) => isStateOf(memo, id)) ? memo.project : undefined;
}

function upToDate(store: MemoryStore, known: Survey, report: Report): Survey {
  const folders: Survey['folders'] = {};
  const latest = new Map(known.latest.map((file) => [keyOf(file), file]));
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
  const survey = { folders, latest: [...latest.values()] };
  if (hasChanged) saveSurvey(store, survey);
  return survey;
}

/** False if a file could not be read. */
function takeIn(store: MemoryStore, files: ArchiveFile[], latest: Map<string, Located>, report: Report): boolean {
  const forgotten = forgottenSessions();
  let isWhole = true;
  for (const file of files) {
    const memo = store.tryRead(pathOf(file), 'archive', report);
    const project = memo && projectOf(store, memo, forgotten);
    isWhole &&= memo !== undefined;
    if (project === undefined) continue;
    const located = { ...file, project, worktree: memo?.worktree, branch: memo?.branch };
    const rival = latest.get(keyOf(located));
    const wasMoved = rival?.name === file.name && !existsSync(pathOf(rival));
    if (!rival || wasMoved || newestFileFirst(file, rival) < 0) latest.set(keyOf(located), located);
  }
  return isWhole;
}

function surveyPath({ root, agent }: MemoryStore): string {
  return join(SURVEYS, `${slugOf(agent)}--${slugOf(root.slice(-60))}.json`);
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
