import type { HookDialect } from '../../agents/hooks/hook-event.ts';
import { partsOf } from '../../agents/hooks/outbox.ts';
import type { Handover } from '../../agents/link/agent-link.ts';
import { annotate } from '../../handoff/edits/annotate.ts';
import { Journal } from '../../handoff/edits/journal.ts';
import type { Handoff } from '../../handoff/model.ts';
import { composeHandover, keepRolling } from '../../lifecycle/compose.ts';
import { prune } from '../../lifecycle/prune.ts';
import type { Occasion } from '../../lifecycle/rolling-handoff.ts';
import { messageOf } from '../../platform/failure.ts';
import { readRecordedSession } from '../../search/recorded-session.ts';
import type { Settings } from '../../settings/definitions.ts';
import { logHookTrouble } from '../../store/hook-log.ts';
import { fileHolds } from '../../transcript/jsonl/file-holds.ts';
import type { SessionStatus } from '../../transcript/session-stats.ts';
import { sizeOf, type Thread } from './hook-session.ts';

/** Makes a session's handoff from its transcript, cold, and lines it up in the thread for the hooks to fetch. */
export class Courier {
  readonly #dialect: HookDialect;
  readonly #settings: Settings;

  constructor(dialect: HookDialect, settings: Settings) {
    this.#dialect = dialect;
    this.#settings = settings;
  }

  /** A root that cannot be written does not keep the handoff from the agent. */
  async save(transcript: string, why: Occasion): Promise<Handoff | undefined> {
    if (sizeOf(transcript) === 0) return undefined;
    const { handoff, status } = await this.#read(transcript);
    if (status.activity === 0) return undefined;
    try {
      keepRolling(handoff, this.#settings, why);
      await prune(this.#settings);
    } catch (error) {
      logHookTrouble(messageOf(error));
    }
    return handoff;
  }

  async supplement(thread: Thread): Promise<void> {
    const { capacity, summaryComesFirst } = this.#dialect;
    thread.owed = false;
    const { handoff, status } = await this.#read(thread.session.transcript);
    const summary = summaryComesFirst ? status.summary : undefined;
    this.#send(
      thread,
      composeHandover(handoff, { purpose: 'supplement', settings: this.#settings, capacity, summary }),
    );
  }

  async restore(thread: Thread, { session }: Thread): Promise<void> {
    const handoff = await this.save(session.transcript, 'clear');
    if (!handoff || this.#settings.onClear === 'off') return;
    const { capacity } = this.#dialect;
    this.#send(thread, composeHandover(handoff, { purpose: 'background', settings: this.#settings, capacity }));
    Journal.ofSession(thread.session.id).continueFrom(Journal.ofSession(session.id), session.transcript);
  }

  /** Sends the last handoff once more, but only if the model has since replied without it. */
  async confirm(thread: Thread): Promise<void> {
    const { sent, session } = thread;
    if (!sent || thread.parts.length > 0 || sizeOf(session.transcript) === 0) return;
    if (await fileHolds(session.transcript, sent.id)) {
      thread.sent = undefined;
      return;
    }
    const { received, lastReplyAt = 0 } = (await this.#read(session.transcript)).status;
    if (lastReplyAt <= sent.at) return;
    if (!received.some(({ id }) => id === sent.id)) {
      logHookTrouble(`Handoff ${sent.id} did not reach session ${session.id}, and was sent again`);
      this.#send(thread, sent);
    }
    thread.sent = undefined;
  }

  #send(thread: Thread, { id, text }: Handover): void {
    thread.parts = partsOf({ id, text }, this.#dialect);
    thread.sent = { id, text, offset: sizeOf(thread.session.transcript), at: Date.now() };
  }

  async #read(transcript: string): Promise<{ handoff: Handoff; status: SessionStatus }> {
    const { reading, annotations } = await readRecordedSession(transcript, this.#settings);
    return { handoff: annotate(reading, annotations), status: reading.status };
  }
}
