import { LRUCache } from 'lru-cache';
import type { ReadingFunctions } from '../../search/process/protocol.ts';
import type { ConversationAddress, Outline, Turn } from '../../search/reading/turns.ts';

/** Several screens of the shortest turns. */
const MOST_TURNS = 100;
const MOST_CHARACTERS = 8_000_000;
/** However large a turn is, those on one screen must fit together. */
const LARGEST_SHARE = MOST_CHARACTERS / 8;

/** The turns that were last looked at. No more of a conversation than these is ever held. */
export class TurnWindow {
  outline: Outline;
  readonly #source: ReadingFunctions;
  readonly #address: ConversationAddress;
  readonly #turns = new LRUCache<number, Turn>({
    max: MOST_TURNS,
    maxSize: MOST_CHARACTERS,
    sizeCalculation: (turn) => Math.min(LARGEST_SHARE, sizeOf(turn) + 1),
  });

  constructor(source: ReadingFunctions, address: ConversationAddress, outline: Outline) {
    this.#source = source;
    this.#address = address;
    this.outline = outline;
  }

  async turn(number: number): Promise<Turn> {
    const known = this.#turns.get(number);
    if (known) return known;
    const [turn = { number, sessionId: this.outline.sessionId, steps: [] }] = await this.#source.readTurns(
      this.#address,
      number,
      number,
    );
    this.#turns.set(number, turn);
    return turn;
  }

  /** Takes in what a running session has added. */
  async catchUp(): Promise<void> {
    const { last } = this.outline;
    this.outline = await this.#source.openConversation(this.#address);
    this.#turns.delete(last);
  }
}

function sizeOf({ steps }: Turn): number {
  return steps.reduce((sum, { head, text }) => sum + head.length + text.length, 0);
}
