import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { directories } from '../platform/directories.ts';
import { codeOf } from '../platform/failure.ts';
import { replaceFile } from '../store/files.ts';

const FORMAT_VERSION = 1;

export interface DeliveryRecord {
  id: string;
  /** The wrapper's process. */
  owner: number;
  /** The session that the handoff was made from. */
  source: string;
  /** `replace` takes the conversation's place, by whichever route the agent offers; `add` joins it. */
  purpose: 'replace' | 'add';
  characters: number;
}

type DeliveryState = 'armed' | 'claimed' | 'confirmed';

// A delivery is one file whose name holds its state. A rename is atomic, so only one claimant can win.
const pathOf = (id: string, state: DeliveryState): string =>
  join(directories.state, 'deliveries', `${id}.${state}.json`);

function advance(id: string, from: DeliveryState, to: DeliveryState): boolean {
  try {
    renameSync(pathOf(id, from), pathOf(id, to));
    return true;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return false;
    throw error;
  }
}

export function armDelivery(record: DeliveryRecord): void {
  const stored = { version: FORMAT_VERSION, armedAt: new Date().toISOString(), ...record };
  replaceFile(pathOf(record.id, 'armed'), `${JSON.stringify(stored)}\n`);
}

/** True for exactly one caller. */
export function claimDelivery(id: string): boolean {
  return advance(id, 'armed', 'claimed');
}

export function confirmDelivery(id: string): void {
  advance(id, 'claimed', 'confirmed');
}

/** Does nothing to a delivery that has been claimed. */
export function withdrawDelivery(id: string): void {
  rmSync(pathOf(id, 'armed'), { force: true });
}
