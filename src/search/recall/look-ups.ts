import { Failure, messageOf } from '../../platform/failure.ts';
import type { Settings } from '../../settings/definitions.ts';
import { membershipOf } from '../projects.ts';
import { type Found, surestOf } from '../query/excerpt.ts';
import { parseQuery, type Query } from '../query/parse-query.ts';
import { Conversations } from '../reading/conversations.ts';
import { UnknownSession } from '../reading/locate.ts';
import type { OpenConversation } from '../reading/open-conversation.ts';
import { rangeWithin } from '../reading/turn-range.ts';
import { sessionKey } from '../record/digests.ts';
import { Exclusions } from '../record/exclusions.ts';
import { type Quotation, type Reading, recallAnswer, turnsAnswer } from './answers.ts';
import { KeptIndex } from './kept-index.ts';

/** About what fits in an answer. This conversation leaves a few places for the others. */
const PASSAGES = { inAll: 10, ofOthers: 3 };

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
  readonly #conversations: Conversations;
  readonly #index: KeptIndex;

  constructor(settings: Settings) {
    this.#index = new KeptIndex(settings);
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
    // A fork repeats its parent's turns.
    const news = others.filter(({ text }, index) =>
      [...own, ...others.slice(0, index)].every((said) => said.text !== text),
    );
    const found = surestOf<Found<Quotation>>([...own, ...news]);
    const [ours, theirs] = [found.filter(({ entry }) => !entry), found.filter(({ entry }) => entry)];
    const kept = ours.slice(0, PASSAGES.inAll - Math.min(theirs.length, PASSAGES.ofOthers));
    return recallAnswer([...kept, ...theirs].slice(0, PASSAGES.inAll), notices, Date.now());
  }

  async readTurns(caller: readonly string[], asked: Omit<Reading, 'to'> & { to?: number }): Promise<string> {
    const { conversation, directory } = await this.#standpointOf(caller);
    const id = asked.session || conversation?.entry.id;
    if (!id) throw new Failure('Name a session: this conversation has no record yet.');
    const isInScope = ({ entry }: OpenConversation): boolean =>
      !new Exclusions().cover(entry) &&
      (conversation?.entries.some((own) => own.id === entry.id) ||
        membershipOf(directory)(entry.directory, entry.project));
    // Whatever the reason, the model learns nothing of the sessions that there are elsewhere.
    const mayRead = !asked.session || (await this.#conversations.withLatest({ id }, isInScope).catch(() => false));
    if (!mayRead) throw new Failure('This project has no such session.');
    return this.#conversations.with({ id }, (open) => {
      const { outline } = open;
      const { from, to = from } = asked;
      // To ask for more turns than there are is to ask for the rest.
      const range = rangeWithin(outline, from, Math.min(to, Math.max(outline.last, from)));
      return turnsAnswer((turn) => open.read(turn, turn), { ...asked, ...range }, outline.notices);
    });
  }

  close(): Promise<void> {
    return this.#index.close();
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
    const request = { query, within: directory, omit: entries.map(({ id }) => id), limit: PASSAGES.inAll };
    const { found, notice } = await this.#index.recall(request, entries.map(sessionKey));
    if (notice) notices.push(notice);
    const exclusions = new Exclusions();
    return found.filter(({ entry }) => !exclusions.cover(entry));
  }
}
