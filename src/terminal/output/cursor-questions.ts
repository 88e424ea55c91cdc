import type { Point } from '../terminal.ts';

type Asker = 'agent' | ((position: Point) => void);

/** Both we and the agent ask the terminal where its cursor is. The answers look alike, and come in order. */
export class CursorQuestions {
  #askers: Asker[] = [];

  get areOpen(): boolean {
    return this.#askers.length > 0;
  }

  askedBy(asker: Asker): void {
    this.#askers.push(asker);
  }

  /** Says who asked for this position. If nobody did, the same bytes are a key. */
  answer(position: Point): 'host' | 'agent' | undefined {
    const asker = this.#askers.shift();
    if (typeof asker !== 'function') return asker;
    asker(position);
    return 'host';
  }

  /** Any answer still to come will be read by another program. */
  forget(): void {
    this.#askers = [];
  }
}
