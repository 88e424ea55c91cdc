import type { Trigger } from '../../agent-event.ts';
import { OUR_ENTRY } from '../protocol.ts';
import type { Conversation } from './conversation.ts';
import type { CommandContext, CompactionResult, Events } from './pi.ts';
import type { Wrapper } from './wrapper.ts';

const BETWEEN_COMPACTIONS = ['The user has reviewed the handoff again.', 'No reply is needed.'];

const triggerOf = (reason: string): Trigger => (reason === 'manual' ? 'manual' : 'auto');

/** Puts each compaction to the wrapper, and can take back the last handoff. */
export class Compactions {
  readonly #conversation: Conversation;
  readonly #wrapper: Wrapper;
  #wasAsked = false;
  #wantsSummary = false;
  /** The entry at which the conversation stood before the last handoff. */
  #beforeHandoff?: string;

  constructor(conversation: Conversation, wrapper: Wrapper) {
    this.#conversation = conversation;
    this.#wrapper = wrapper;
  }

  /** Resolves once it is over, or has been called off. */
  begin(customInstructions?: string): Promise<void> {
    const { context } = this.#conversation;
    const last = context.sessionManager
      .getBranch()
      .findLast(({ type, message }) => type === 'compaction' || message?.role === 'assistant');
    // Straight after one compaction, pi begins another only if it has a message to summarise and one to keep.
    if (last?.type === 'compaction') for (const text of BETWEEN_COMPACTIONS) this.#conversation.add(text);
    this.#wasAsked = false;
    return new Promise((resolve, reject) => {
      context.compact({
        customInstructions,
        onComplete: resolve,
        onError: (error) => (this.#wasAsked ? resolve() : reject(error)),
      });
    });
  }

  /** With no result, pi summarises. */
  async before(event: Events['session_before_compact']): Promise<CompactionResult | undefined> {
    const { reason, customInstructions, preparation, signal } = event;
    const [trigger, focus] = [triggerOf(reason), customInstructions || undefined];
    this.#wasAsked = true;
    const answer = await this.#wrapper.ask({ name: 'compacting', route: 'in-place', trigger, focus }, signal);
    this.#wantsSummary = answer.do === 'allow' && answer.wantsSummary === true;
    if (answer.do === 'refuse' || signal.aborted) return { cancel: true };
    if (answer.do !== 'replace') return undefined;
    const firstKeptEntryId = trigger === 'auto' ? this.#firstUnanswered() : null;
    this.#beforeHandoff = this.#conversation.mark(focus);
    const summary = [answer.text, answer.instructions ?? []].flat().join('\n\n');
    return {
      compaction: { summary, firstKeptEntryId, tokensBefore: preparation.tokensBefore, details: { by: OUR_ENTRY } },
    };
  }

  async after({ reason, compactionEntry: { summary } }: Events['session_compact']): Promise<void> {
    if (this.#wantsSummary) await this.#wrapper.tell({ name: 'summarised', summary });
    await this.#wrapper.tell({ name: 'compacted', trigger: triggerOf(reason) });
  }

  /** A session is a tree, so the handoff and what followed it become a branch that is left. */
  async undo(context: CommandContext): Promise<void> {
    const before = context.sessionManager.getBranch().findLast(({ type }) => type === 'compaction')?.parentId;
    if (!before || before !== this.#beforeHandoff) throw new Error('it has moved on since; its /tree goes back');
    if ((await context.navigateTree(before)).cancelled) throw new Error('an extension objects');
    // A session is resumed at its newest entry, and moving writes none.
    this.#conversation.mark();
  }

  /** The prompt that set an automatic compaction off would be lost with the rest. */
  #firstUnanswered(): string | null {
    const { entries } = this.#conversation.context.sessionManager.buildSessionProjection();
    const roles = entries.map(({ messages }) => messages[0]?.role);
    const lastWork = roles.findLastIndex((role) => role === 'assistant' || role === 'toolResult');
    return entries[roles.indexOf('user', lastWork + 1)]?.sourceEntry.id ?? null;
  }
}
