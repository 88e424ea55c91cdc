import type { AgentEvent, SessionRef } from '../agent-event.ts';
import { geminiSource } from './transcript/format.ts';
import { lastCompression, sizeOf } from './transcript/landmarks.ts';

/** Tells of Gemini's own compressions, which only its transcript shows, once they are done. */
export class CompressionWatch {
  readonly stop: () => void;
  readonly #session: SessionRef;
  readonly #tell: (event: AgentEvent) => Promise<unknown>;
  #seen: number;
  #isChosen = false;
  #told: Promise<void> = Promise.resolve();

  constructor(session: SessionRef, tell: (event: AgentEvent) => Promise<unknown>) {
    this.#session = session;
    this.#tell = tell;
    this.#seen = sizeOf(session.transcript);
    this.stop = geminiSource.watch(session.transcript, () => void this.catchUp());
  }

  /** The user has chosen the next one in place of a handoff, so it gets no supplement. */
  expectChosen(): void {
    this.#isChosen = true;
  }

  catchUp(): Promise<void> {
    const look = (): Promise<void> => this.#look();
    this.#told = this.#told.then(look, look);
    return this.#told;
  }

  async #look(): Promise<void> {
    const session = this.#session;
    const [from, to] = [this.#seen, sizeOf(session.transcript)];
    this.#seen = to;
    if (to <= from || (await lastCompression(session.transcript, { from, to })) === undefined) return;
    const trigger = this.#isChosen ? 'manual' : 'auto';
    this.#isChosen = false;
    if (trigger === 'auto') await this.#tell({ name: 'compacting', session, route: 'clear', trigger });
    await this.#tell({ name: 'compacted', session, trigger });
  }
}
