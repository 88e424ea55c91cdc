// A delivery is one file whose name holds its state. A rename is atomic, so only one claim can win, in any process.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { directories } from '../platform/directories.ts';
import { Failure } from '../platform/failure.ts';
import { fileNameFor, replaceFile } from '../store/files.ts';
import type { Effect } from './events.ts';

const FORMAT_VERSION = 1;
const SENT_BEFORE = 'This handoff has been sent already.';

const pathOf = (id: string, state: 'armed' | 'claimed' | 'confirmed'): string =>
  join(directories.state, 'deliveries', `${fileNameFor(id)}.${state}.json`);

export function isArmed(id: string): boolean {
  return existsSync(pathOf(id, 'armed'));
}

export function isConfirmed(id: string): boolean {
  return existsSync(pathOf(id, 'confirmed'));
}

export function isClaimed(id: string): boolean {
  return existsSync(pathOf(id, 'claimed'));
}

/** The ledger's share of an effect, which is the same in every host. Throws if that does not come about. */
export function enterInLedger(effect: Effect): void {
  if (effect.do === 'save') {
    const { id, source, purpose, text } = effect.delivery;
    const hasGone = isConfirmed(id) || (!effect.isAgain && isClaimed(id));
    if (hasGone) throw new Failure(SENT_BEFORE);
    const record = {
      ...{ version: FORMAT_VERSION, armedAt: new Date().toISOString(), id, owner: process.pid, source },
      ...{ purpose: purpose === 'replace' ? 'replace' : 'add', characters: text.length },
    };
    replaceFile(pathOf(id, 'armed'), `${JSON.stringify(record)}\n`);
  } else if (effect.do === 'claim') {
    const { id } = effect.delivery;
    if (!isArmed(id)) throw new Failure(SENT_BEFORE);
    renameSync(pathOf(id, 'armed'), pathOf(id, 'claimed'));
  } else if (effect.do === 'confirm' && isClaimed(effect.id)) {
    renameSync(pathOf(effect.id, 'claimed'), pathOf(effect.id, 'confirmed'));
  } else if (effect.do === 'withdraw') rmSync(pathOf(effect.id, 'armed'), { force: true });
}
