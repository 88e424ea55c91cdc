import { setTimeout } from 'node:timers/promises';
import { Failure, messageOf } from '../../platform/failure.ts';
import type { Settings } from '../../settings/definitions.ts';
import { membershipOf } from '../projects.ts';
import { parseQuery, type Query } from '../query/parse-query.ts';
import { type Found, surestOf } from '../query/scan-passages.ts';
import { Conversations } from '../reading/conversations.ts';
import { UnknownSession } from '../reading/locate.ts';
import type { OpenConversation } from '../reading/open-conversation.ts';
import { rangeWithin } from '../reading/turn-range.ts';
import { sessionKey } from '../record/digests.ts';
import { Exclusions } from '../record/exclusions.ts';
import { SearchIndex } from '../search-index.ts';
import { type Quotation, type Reading, recallAnswer, turnsAnswer } from './answers.ts';

/** About what fits in an answer. This conversation leaves a few places for the others. */
const PASSAGES = { inAll: 10, ofOthers: 3 };
/** A first indexing takes longer. It goes newest first, and goes on behind the answer. */
const INDEXING_WAIT_MS = 5000;

export function parseRecallQuery(typed: string, directory: string): Query {
  const query = parseQuery(typed, { project: directory, now: Date.now() });
  if (query.terms.length > 0) return query;
  throw new Failure('The query is empty: give a word to look for, or a "phrase".', { exitCode: 2 });
}

export function refuseIfExcluded({ entry }: OpenConversation): void {
  if (new Exclusions().cover(entry)) throw new Failure(`${entry.directory} is excluded: no session in it is searched.`);
}

/** Answers a model's look-ups, from its own conversation and its project, and from nothing else. */
export class LookUps {
  readonly #settings: Settings;
  readonly #conversations: Conversations;
  #index?: SearchIndex;
  #refreshing?: Promise<string | undefined>;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#conversations = new Conversations(settings);
  }

  /** `caller` has the ids that the calling conversation may have. */
  async recall(caller: readonly string[], typed: string): Promise<string> {
    const { conversation, directory } = await this.#standpointOf(caller);
    const query = parseRecallQuery(typed, directory);
    const notices = conversation?.outline.notices ?? [];
    const own = conversation
      ? await this.#conversations.with({ id: conversation.entry.id }, (open) => open.passages(query, PASSAGES.inAll))
      : [];
    const others = await this.#inProject(typed, directory, conversation, notices).catch((error: unknown) => {
      notices.push(`Other sessions were not searched. ${messageOf(error)}`);
      return [];
    });
    const found = surestOf<Found<Quotation>>([...own, ...others]);
    const [ours, theirs] = [found.filter(({ entry }) => !entry), found.filter(({ entry }) => entry)];
    const kept = ours.slice(0, PASSAGES.inAll - Math.min(theirs.length, PASSAGES.ofOthers));
    return recallAnswer([...kept, ...theirs].slice(0, PASSAGES.inAll), notices, Date.now());
  }

  async readTurns(caller: readonly string[], asked: Omit<Reading, 'to'> & { to?: number }): Promise<string> {
    const { conversation, directory } = await this.#standpointOf(caller);
    const id = asked.session || conversation?.entry.id;
    if (!id) throw new Failure('Name a session: this conversation has no record yet.');
    const isOwn = (open: OpenConversation): boolean => !!conversation?.entries.some((its) => its.id === open.entry.id);
    return this.#conversations
      .withLatest({ id }, (open) => {
        const { entry, outline } = open;
        const isInProject = membershipOf(directory)(entry.directory, entry.project);
        if (new Exclusions().cover(entry) || !(isInProject || isOwn(open))) throw new UnknownSession(id);
        const range = rangeWithin(
          outline,
          asked.from,
          Math.min(asked.to ?? asked.from, Math.max(outline.last, asked.from)),
        );
        return turnsAnswer((turn) => open.read(turn, turn), { ...asked, ...range }, outline.notices);
      })
      .catch((error: unknown) => {
        // The model is not told which sessions there are elsewhere.
        throw error instanceof UnknownSession ? new Failure(`This project has no session "${id}".`) : error;
      });
  }

  async close(): Promise<void> {
    if (!this.#refreshing) await this.#index?.close();
  }

  async #standpointOf(caller: readonly string[]): Promise<{ conversation?: OpenConversation; directory: string }> {
    for (const id of caller) {
      const conversation = await this.#conversations
        .withLatest({ id }, (open) => open)
        .catch((error: unknown) => (error instanceof UnknownSession ? undefined : Promise.reject(error)));
      if (!conversation) continue;
      refuseIfExcluded(conversation);
      return { conversation, directory: conversation.entry.project?.directory ?? conversation.entry.directory };
    }
    return { directory: process.cwd() };
  }

  async #inProject(
    query: string,
    directory: string,
    conversation: OpenConversation | undefined,
    notices: string[],
  ): Promise<Found<Quotation>[]> {
    const entries = conversation?.entries ?? [];
    this.#index ??= new SearchIndex({ project: directory, settings: this.#settings, onDamage: () => {} });
    this.#refreshing ??= this.#index
      .refresh(undefined, entries.map(sessionKey))
      .then(({ notice }) => notice, messageOf)
      .finally(() => {
        this.#refreshing = undefined;
      });
    const late = setTimeout(INDEXING_WAIT_MS, 'Older sessions are still being indexed.', { ref: false });
    const notice = await Promise.race([this.#refreshing, late]);
    if (notice) notices.push(notice);
    const omit = entries.map(({ id }) => id);
    return this.#index.recall({ query, within: directory, omit, limit: PASSAGES.inAll });
  }
}
