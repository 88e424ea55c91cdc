import { setTimeout } from 'node:timers/promises';
import { StoreRepository } from '../../git/store-repository.ts';
import { isWithin } from '../../platform/confined.ts';
import { Failure, messageOf } from '../../platform/failure.ts';
import { oneLine } from '../../text/plain-text.ts';
import { safeText } from '../../text/redact.ts';
import { consolidate, writeDigests } from '../consolidate.ts';
import { slugOf } from '../names.ts';
import type { MemoryStore, Report } from '../store.ts';
import { exclusively } from '../writing.ts';
import { takeIn } from './take-in.ts';

/** Each lost race means that another machine has finished, so this is about how many may sync at once. */
const MOST_ATTEMPTS = 8;
const BACK_OFF_MS = 100;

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
        await setTimeout(attempt * BACK_OFF_MS * (1 + Math.random()));
        known = await repository.fetch();
        // A push that was refused though the remote has not moved was not beaten by another machine's.
        if (attempt === MOST_ATTEMPTS || (attempt > 1 && known.commit === commit)) throw error;
      }
    }
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(`Cannot sync: ${causeOf(error)}. Nothing is lost.`);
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

function causeOf(error: unknown): string {
  const message = messageOf(error);
  if (message.includes('spawn git ENOENT')) return 'git is not installed';
  const [, verdict = message] = /^(?:fatal:|error:|ssh:| ! )(.*)/m.exec(message) ?? [];
  return oneLine(safeText(verdict)).replace(/\.$/, '');
}
