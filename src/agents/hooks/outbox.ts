import { rmSync, writeFileSync } from 'node:fs';
import { splitIntoParts } from '../../transcript/parts.ts';
import type { Handover } from '../link/agent-link.ts';
import type { HookDialect } from './hook-event.ts';

/** When an agent lets a hook add to the conversation. A `notice` is a prompt that no person sent. */
export type Moment = 'start' | 'compaction' | 'prompt' | 'notice' | 'tool' | 'turn-end';

/** Something that waits for a hook to fetch it. */
export interface Parcel {
  goesAt: readonly Moment[];
  /** Called at most once, when the parcel goes. */
  release(): Promise<Handover | undefined>;
}

type Allowance = Pick<HookDialect, 'allowance' | 'sizeOf'>;

/** Parts are cut by characters. Where an agent counts bytes, they are cut smaller until each fits. */
export function partsOf({ id, text }: Handover, { allowance, sizeOf }: Allowance): string[] {
  for (let limit = allowance; ; limit = Math.floor(limit * 0.95)) {
    const parts = splitIntoParts(text, id, limit);
    if (parts.every((part) => sizeOf(part) <= allowance)) return parts;
  }
}

/** Takes from the head of `parts` what one hook may carry. */
export function takeParts(parts: string[], { allowance, sizeOf }: Allowance): string | undefined {
  let text = parts.shift();
  while (parts[0] !== undefined && sizeOf(`${text}\n\n${parts[0]}`) <= allowance) text += `\n\n${parts.shift()}`;
  return text;
}

/** What the wrapper has for the agent's hooks. The hooks of one event run side by side, and each takes a share. */
export class Outbox {
  readonly #dueFlag: string;
  readonly #allowance: Allowance;
  readonly #parcels = new Set<Parcel>();
  #parts: string[] = [];
  #turn: Promise<unknown> = Promise.resolve();

  constructor(dueFlag: string, allowance: Allowance) {
    this.#dueFlag = dueFlag;
    this.#allowance = allowance;
  }

  /** Returns the way to take the parcel back, which is true if it had not gone. */
  put(parcel: Parcel): () => boolean {
    this.#parcels.add(parcel);
    this.#flag();
    return () => {
      const wasThere = this.#parcels.delete(parcel);
      this.#flag();
      return wasThere;
    };
  }

  take(moment: Moment): Promise<string | undefined> {
    const taken = this.#turn.then(() => this.#take(moment));
    this.#turn = taken.catch(() => {});
    return taken;
  }

  async #take(moment: Moment): Promise<string | undefined> {
    try {
      for (const parcel of [...this.#parcels].filter(({ goesAt }) => goesAt.includes(moment))) {
        // It stays in until it is made, so that the flag stays up for the hooks that are still starting.
        const handover = await parcel.release().finally(() => this.#parcels.delete(parcel));
        if (handover) this.#parts.push(...partsOf(handover, this.#allowance));
      }
      return takeParts(this.#parts, this.#allowance);
    } finally {
      this.#flag();
    }
  }

  #flag(): void {
    if (this.#parcels.size + this.#parts.length > 0) writeFileSync(this.#dueFlag, '');
    else rmSync(this.#dueFlag, { force: true });
  }
}
