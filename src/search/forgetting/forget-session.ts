// Forgetting a session. Much that we store does not say where it came from, so its words are gathered first.
import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { loadSettings } from '../../agents/settings.ts';
import { projectAt } from '../../git/project.ts';
import { Journal } from '../../handoff/edits/journal.ts';
import { findHandoff } from '../../handoff/render/parse.ts';
import { forgetInFiles, isOf, proseOf, recordsIn, withoutSession } from '../../lifecycle/forget.ts';
import { isRunning, launches } from '../../lifecycle/launches.ts';
import { contentOf, type SessionFile, sessionFiles } from '../../lifecycle/session-files.ts';
import { forgetInMemory } from '../../memory/forget.ts';
import { MemoryStore } from '../../memory/store.ts';
import { messageOf, orUndefined } from '../../platform/failure.ts';
import type { Settings } from '../../settings/definitions.ts';
import { listBundles } from '../../share/bundle-folders.ts';
import { recordChange } from '../../store/exclusion-log.ts';
import { type Forgetting, Sayings } from '../../transcript/sayings.ts';
import { findDigest, removeDigest, writeDigest } from '../record/digests.ts';
import { digestKeysOf, listTranscripts, type Transcript, type Utterances, utterancesOf } from './utterances.ts';

/** What forgetting did, and what it could not reach. */
export interface Forgotten {
  /** The files and digests that were removed or rewritten, by their keys in the index. */
  changed: string[];
  transcripts: string[];
  /** The sessions that were handed its words. Their transcripts still hold them. */
  heirs: string[];
  /** The sessions that it continued, which are other sessions and stay. */
  earlier: string[];
  bundles: string[];
  /** The memory stores that are synced by git. */
  repositories: string[];
  /** Its own or an heir's wrapper has the words in memory. */
  isRunning: boolean;
  /** Each names a file that may still hold them, and why. */
  problems: string[];
}

const NOTHING: Forgotten = {
  ...{ changed: [], transcripts: [], heirs: [], earlier: [], bundles: [], repositories: [] },
  ...{ isRunning: false, problems: [] },
};

/** Anything but a session is known by its path, and is only taken out of search. It can be run again. */
export async function forgetSession(id: string, settings: Settings): Promise<Forgotten> {
  if (isAbsolute(id)) {
    recordChange({ type: 'forget', id });
    return NOTHING;
  }
  const problems = new Set<string>();
  const report = (problem: string): void => void problems.add(problem);
  const transcripts = await listTranscripts();
  const read = (session: string): Promise<Utterances> => utterancesOf(session, transcripts, settings);
  const own = await read(id);
  const { earlier } = Journal.ofSession(id);
  recordChange({ type: 'forget', id });

  // A project's CLAUDE.md may give it a store of its own.
  const allSettings = [settings, ...(own.directory ? [loadSettings({}, process.env, own.directory).settings] : [])];
  const places = [...new Map(allSettings.map((each) => [each.root, each])).values()];
  const files = await sessionFiles(places);
  const stored = files.filter((file) => isOf(file, id)).flatMap(recordsIn);
  // A saved handoff's items say all that its text does, without our own wording.
  const written = proseOf(id, [own.handoffs, ...stored.map((record) => record.handoff ?? record)]);
  const sayings = Sayings.of([...own.said, ...written]).without(own.told);
  const heirs = new Map<string, Sayings>();
  for (const heir of await heirsOf(id, own.startedAt, files, transcripts)) {
    const { said, seen, handoffs } = await read(heir);
    heirs.set(heir, sayings.without([...said, ...seen, ...proseOf(heir, handoffs.fresh)]));
  }
  const forgetting: Forgetting = { id, sayings, heirs };
  const live = launches.all().filter(isRunning);

  const project = own.directory ? projectAt(own.directory) : undefined;
  const changed: string[] = [];
  for (const place of places) {
    const inMemory = forgetInMemory(new MemoryStore(place), forgetting, project, report);
    changed.push(...((await inMemory.catch((error: unknown) => report(messageOf(error)))) ?? []));
  }
  changed.push(...forgetInFiles(files, forgetting, report), ...(await forgetInDigests(forgetting)));
  return {
    changed,
    transcripts: transcripts.filter((each) => each.id === id).map(({ location }) => location),
    heirs: [...heirs.keys()],
    earlier: transcripts.filter(({ location }) => earlier.includes(location)).map((each) => each.id),
    repositories: places.map(({ root }) => root).filter((root) => existsSync(join(root, '.git'))),
    bundles: [...new Set(places.flatMap((place) => bundlesOf(id, place, own.directory ?? process.cwd())))],
    isRunning: live.some(({ session }) => session && (session.id === id || heirs.has(session.id))),
    problems: [...problems],
  };
}

/** Those that continue it after a /clear, and those that were given a handoff of it. */
async function heirsOf(
  id: string,
  since: number,
  files: SessionFile[],
  transcripts: Transcript[],
): Promise<Set<string>> {
  const namesIt = ({ path, format, session }: SessionFile): boolean =>
    format !== 'text' && session !== '' && contentOf(path).includes(id);
  const heirs = new Set(files.filter((file) => !isOf(file, id) && namesIt(file)).map(({ session }) => session));
  for (const { id: other, location, modifiedAt, source } of transcripts) {
    if (other === id || modifiedAt < since) continue;
    if (await source.holds(location, `session ${id} -`).catch(() => false)) heirs.add(other);
  }
  return heirs;
}

async function forgetInDigests({ id, heirs }: Forgetting): Promise<string[]> {
  const changed: string[] = [];
  for (const [heir, inherited] of heirs) {
    for (const key of digestKeysOf(heir)) {
      const digest = findDigest(key);
      if (!digest) continue;
      const { entry, handoff } = digest;
      // With no stamp it is made anew, if its transcript is still there.
      await writeDigest({ ...digest, ...withoutSession({ entry, handoff }, id, inherited), stamp: '', basis: '' });
      changed.push(key);
    }
  }
  for (const key of digestKeysOf(id)) removeDigest(key);
  return changed;
}

function bundlesOf(id: string, settings: Settings, directory: string): string[] {
  const bundles = orUndefined(() => listBundles(settings, directory)) ?? [];
  return bundles
    .filter(({ path }) => findHandoff(contentOf(path))?.origin.sessionId === id)
    .map(({ folder }) => folder);
}
