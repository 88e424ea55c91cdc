import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { HandoffOptions } from '../../settings/handoff-options.ts';
import { DigestReplaced } from '../record/digests.ts';
import { OpenConversation } from './open-conversation.ts';
import type { ConversationAddress } from './turns.ts';

/** One that was read from its transcript is in memory, compressed. */
const KEPT_OPEN = 4;

/** The conversations that a process has open, so that its callers need hold nothing but an address. */
export class Conversations {
  readonly #options: HandoffOptions;
  readonly #open = new LRUCache<string, OpenConversation>({ max: KEPT_OPEN });
  /** Two readings of one transcript must not overlap. */
  readonly #inTurn = pLimit(1);

  constructor(options: HandoffOptions) {
    this.#options = options;
  }

  /** As it was when it was last caught up with, so that places in it still hold. */
  with<Result>(
    address: ConversationAddress,
    work: (open: OpenConversation) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.#inTurn(() => this.#use(address, work, false));
  }

  /** As it is now. */
  withLatest<Result>(
    address: ConversationAddress,
    work: (open: OpenConversation) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.#inTurn(() => this.#use(address, work, true));
  }

  async #use<Result>(
    address: ConversationAddress,
    work: (open: OpenConversation) => Result | Promise<Result>,
    catchesUp: boolean,
  ): Promise<Result> {
    const name = JSON.stringify([address.id, address.path]);
    const openAnew = async (): Promise<OpenConversation> => {
      const conversation = await OpenConversation.open(address, this.#options);
      this.#open.set(name, conversation);
      return conversation;
    };
    try {
      const known = this.#open.get(name);
      if (catchesUp) await known?.catchUp();
      return await work(known ?? (await openAnew()));
    } catch (error) {
      if (!(error instanceof DigestReplaced)) throw error;
      return work(await openAnew());
    }
  }
}
