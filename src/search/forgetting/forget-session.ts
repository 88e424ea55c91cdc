// Forgetting a session. Much that we store does not say where it came from, so its words are gathered first.
import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { loadSettings } from '../../agents/settings.ts';
import { projectAt } from '../../git/project.ts';
import { Journal } from '../../handoff/edits/journal.ts';
import type { Handoff } from '../../handoff/model.ts';
import { findHandoff } from '../../handoff/render/parse.ts';
import { forgetInFiles, isOf, proseOf, recordsIn, withoutSession } from '../../lifecycle/forget.ts';
import { isRunning, launches } from '../../lifecycle/launches.ts';
import { contentOf, type SessionFile, sessionFiles } from '../../lifecycle/session-files.ts';
import { forgetInMemory } from '../../memory/forget.ts';
import { MemoryStore } from '../../memory/store.ts';
import { messageOf, orUndefined } from '../../platform/failure.ts';
import type { Settings } from '../../settings/definitions.ts';
import { listBundles } from '../../share/bundle-folders.ts';
import { hashOfLine, recordChange } from '../../store/exclusion-log.ts';
import { type Forgetting, Sayings } from '../../transcript/sayings.ts';
import { findDigest, removeDigest, writeDigest } from '../record/digests.ts';
import { heirsOf } from './heirs.ts';
import { digestKeysOf, handoffOf, listTranscripts, type Utterances, utterancesOf } from './utterances.ts';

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
  const own = await utterancesOf(id, transcripts);
  const { earlier } = Journal.ofSession(id);
  // A project's CLAUDE.md may give it a store of its own.
  const allSettings = [settings, ...(own.directory ? [loadSettings({}, process.env, own.directory).settings] : [])];
  const places = [...new Map(allSettings.map((each) => [each.root, each])).values()];
  const files = await sessionFiles(places);

  const sayings = sayingsOf(id, own, files, await handoffOf(id, transcripts, settings));
  const { ownWords, lines } = await heirsOf(id, own, { sayings, files, transcripts });
  recordChange({ type: 'forget', id, lines: lines.map(hashOfLine) });
  const heirs = new Map<string, Sayings>();
  for (const [heir, words] of ownWords) {
    heirs.set(heir, sayings.without([...words, ...proseOf(heir, await handoffOf(heir, transcripts, settings))]));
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

/** Less what it was told, by memory or by other sessions, though it may have repeated that. */
function sayingsOf(id: string, own: Utterances, files: SessionFile[], handoff: Handoff | undefined): Sayings {
  // A saved handoff's items say all that its text does, without our own wording.
  const stored = files
    .filter((file) => isOf(file, id))
    .flatMap(recordsIn)
    .map((record) => record.handoff ?? record);
  const fromOthers = own.received.flatMap(({ origin, text }) => (origin.sessionId === id ? [] : text));
  const sayings = Sayings.of([...own.said, ...proseOf(id, [handoff, own.digested, ...stored])]);
  return sayings.without([...own.remembered, ...fromOthers]);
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
