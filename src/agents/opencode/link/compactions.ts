import { Failure } from '../../../platform/failure.ts';
import type { AgentEvent, Answer, SessionRef, Trigger } from '../../agent-event.ts';
import type { Calls } from '../protocol.ts';
import { inSession } from '../store/rows.ts';
import type { HeldCompaction, Replacement } from './held-compaction.ts';
import type { SessionApi } from './session-api.ts';

type Verdict = Calls['compacting']['reply'];

export interface CompactionParts {
  /** Marks as foreign what is not from the conversation on show. */
  heard(event: AgentEvent, hungUp?: AbortSignal): Promise<Answer>;
  doubt(): Promise<string | undefined>;
}

/** From the request for a compaction until a prompt may follow it. */
class UnderWay {
  asked?: { session: SessionRef; trigger: Trigger };
  /** While our plugin holds it up. Aborts when the turn is stopped, by the user or by us. */
  held?: AbortController;
  end = (): void => {};
  readonly ended = new Promise<void>((resolve) => {
    this.end = resolve;
  });
}

/** Sees each compaction through. A prompt that was stored during one would end up before its summary, so those wait. */
export class Compactions {
  readonly #parts: CompactionParts;
  /** All three are by the session's id. */
  readonly #underWay = new Map<string, UnderWay>();
  readonly #focuses = new Map<string, string | undefined>();
  readonly #replacements = new Map<string, Replacement>();

  constructor(parts: CompactionParts) {
    this.#parts = parts;
  }

  /** Nothing if none is under way. */
  endOf(sessionId: string): Promise<void> | undefined {
    return this.#underWay.get(sessionId)?.ended;
  }

  /** OpenCode's own request has no place for the text after /compact. */
  keepFocus(sessionId: string, focus: string | undefined): void {
    this.#focuses.set(sessionId, focus);
  }

  begin(sessionId: string): UnderWay {
    const underWay = this.#underWay.get(sessionId) ?? new UnderWay();
    this.#underWay.set(sessionId, underWay);
    return underWay;
  }

  turnEnded(sessionId: string): void {
    const held = this.#underWay.get(sessionId)?.held;
    if (held) held.abort();
    else this.#end(sessionId);
  }

  /** By OpenCode's own summariser. After a manual one its turn is just ending, and would not notice a prompt. */
  async compacted(sessionId: string): Promise<void> {
    const asked = this.#underWay.get(sessionId)?.asked;
    if (asked) await this.#parts.heard({ name: 'compacted', ...asked });
    if (asked?.trigger === 'auto') this.#end(sessionId);
  }

  async hold(api: SessionApi, compaction: HeldCompaction | undefined, hungUp: AbortSignal): Promise<Verdict> {
    const { session } = api;
    const focus = this.#focuses.get(session.id);
    this.#focuses.delete(session.id);
    const trigger = compaction?.trigger ?? 'manual';
    const stopped = new AbortController();
    const underWay = this.begin(session.id);
    underWay.asked = { session, trigger };
    underWay.held = stopped;
    try {
      const doubt = compaction
        ? await this.#parts.doubt()
        : "OpenCode's database lacks this conversation's last message.";
      const asked = { name: 'compacting', session, route: 'in-place', trigger, focus, doubt } as const;
      const answer = await this.#parts.heard(asked, AbortSignal.any([hungUp, stopped.signal]));
      // Without its plugin's call, OpenCode has gone on to its summariser.
      if (!compaction || hungUp.aborted) return { focus };
      if (answer.do === 'replace') await this.#replace(api, compaction, answer);
      else if (stopped.signal.aborted) await compaction.withdraw();
      else if (answer.do === 'refuse') await compaction.refuse();
      return { focus, reportsSummary: answer.do === 'allow' && answer.wantsSummary };
    } finally {
      underWay.held = undefined;
      if (stopped.signal.aborted) this.#end(session.id);
    }
  }

  /** The supplement becomes a part of the summary, before anything can follow that. */
  async summarised(api: SessionApi, messageId: string, summary: string): Promise<void> {
    const { session } = api;
    if (inSession(session.transcript, (stored) => stored.info(messageId)).summary !== true) return;
    const answer = await this.#parts.heard({ name: 'summarised', session, summary });
    if (answer.do === 'add') await api.addPart(messageId, `\n\n${answer.text}`);
  }

  /** Turns that came after the handoff are never deleted: the conversation then goes on in a fork from before it. */
  async undo(api: SessionApi): Promise<void> {
    const { id, transcript } = api.session;
    const replacement = this.#replacements.get(id);
    const ids = inSession(transcript, (stored) => stored.messageRows()).map((row) => row.id);
    if (!replacement || !ids.includes(replacement.summaryId)) throw new Failure('OpenCode no longer has the handoff.');
    if (ids.at(-1) !== replacement.summaryId) return (await api.forkBefore(replacement.requestId)).show();
    await api.remove(replacement.summaryId);
    await api.remove(replacement.requestId);
  }

  async #replace(
    api: SessionApi,
    compaction: HeldCompaction,
    answer: Extract<Answer, { text: string }>,
  ): Promise<void> {
    const replacement = await compaction.replace(answer);
    if (!replacement) return;
    this.#replacements.set(api.session.id, replacement);
    await this.#parts.heard({ name: 'compacted', session: api.session, trigger: compaction.trigger });
  }

  #end(sessionId: string): void {
    this.#underWay.get(sessionId)?.end();
    this.#underWay.delete(sessionId);
  }
}
