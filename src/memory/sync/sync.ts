import { setTimeout } from 'node:timers/promises';
import { GitFailure, GitRefusal } from '../../git/failures.ts';
import { StoreRepository } from '../../git/store-repository.ts';
import { isWithin } from '../../platform/confined.ts';
import { Failure, messageOf } from '../../platform/failure.ts';
import { safeText } from '../../secrets/redact.ts';
import { oneLine } from '../../text/plain-text.ts';
import { consolidate, writeDigests } from '../consolidate.ts';
import { removeForgottenStates } from '../forget.ts';
import { slugOf } from '../names.ts';
import type { MemoryStore, Report } from '../store.ts';
import { exclusively } from '../writing.ts';
import { takeIn } from './take-in.ts';

/** Each lost race means that another machine has finished, so this is about how many may sync at once. */
const MOST_ATTEMPTS = 8;
const BACK_OFF_MS = 100;
const MOST_LINES_SHOWN = 4;

export interface Synced {
  /** Counts of files that changed. */
  received: number;
  sent: number;
}

/** Exchanges changes with the store's git remote. The store is not locked while the network is in use. */
export async function sync(store: MemoryStore, remote: string | undefined, report: Report): Promise<Synced> {
  try {
    const author = { name: store.agent, email: `${slugOf(store.agent)}@handoff-tui.invalid` };
    const repository = await exclusively(store, () => StoreRepository.open(store.root, author, remote));
    if (!isWithin(store.root, store.episodic)) report(`${store.episodic} lies outside the root, and is not synced.`);
    let received = 0;
    let known = await repository.fetch();
    for (let attempt = 1; ; attempt++) {
      const { branch, commit } = known;
      received += await exclusively(store, () => merge(store, repository, commit, report));
      try {
        return { received, sent: await send(repository, branch, commit) };
      } catch (error) {
        if (!(error instanceof GitRefusal)) throw error;
        await setTimeout(attempt * BACK_OFF_MS * (1 + Math.random()));
        known = await repository.fetch();
        // A push that was refused though the remote has not moved was not beaten by another machine's.
        if (attempt === MOST_ATTEMPTS || (attempt > 1 && known.commit === commit)) throw error;
      }
    }
  } catch (error) {
    if (error instanceof Failure && !(error instanceof GitFailure)) throw error;
    throw new Failure(`Cannot sync: ${causeOf(error)}. Nothing is lost.`);
  }
}

async function merge(
  store: MemoryStore,
  repository: StoreRepository,
  commit: string | undefined,
  report: Report,
): Promise<number> {
  await repository.commit(`Save the memory of ${store.agent}`);
  if (commit === undefined || commit === (await repository.commonAncestor(commit))) return 0;
  const received = await takeIn(store, repository, commit, report);
  await removeForgottenStates(store, report);
  await consolidate(store, report);
  await writeDigests(store, report);
  await repository.commit(`Merge into the memory of ${store.agent}`, commit);
  return received;
}

async function send(repository: StoreRepository, branch: string, commit: string | undefined): Promise<number> {
  const head = await repository.head();
  if (head === undefined || head === commit) return 0;
  const [ours, theirs] = [await repository.filesAt(head), await repository.filesAt(commit)];
  await repository.push(branch);
  return [...new Set([...ours.keys(), ...theirs.keys()])].filter((path) => ours.get(path) !== theirs.get(path)).length;
}

/** Git's first paragraph, in whatever language, without the lines that only count its progress. */
function causeOf(error: unknown): string {
  const [verdict = ''] = messageOf(error).split(/\n\r?\n/, 1);
  const lines = verdict.split(/\r?\n/).filter((line) => !/\r|\d%|: \d+,|\d \(\w+ \d+\)/.test(line));
  return oneLine(safeText(lines.slice(-MOST_LINES_SHOWN).join(' '))).replace(/\.$/, '');
}
