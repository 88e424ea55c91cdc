import { EventEmitter } from 'node:events';
import type { SessionRef } from '../../../agents/agent-event.ts';
import { annotate, type Snapshot } from '../../../handoff/edits/annotations.ts';
import { Journal } from '../../../handoff/edits/journal.ts';
import type { Emphasis } from '../../../handoff/facts/emphasis.ts';
import type { Handoff } from '../../../handoff/model.ts';
import { Failure, orUndefined } from '../../../platform/failure.ts';
import { installedPath } from '../../../platform/installation.ts';
import { WorkerClient } from '../../../platform/worker-client.ts';
import { debug } from '../../../store/debug-log.ts';
import type { LastMessage } from '../../../transcript/session-source.ts';
import type { SessionStatus } from '../../../transcript/session-stats.ts';
import type { Overview } from '../../../ui/pane/overview.ts';
import type { DataFunctions, DataListener, DataWorkerSetup } from './protocol.ts';

const NOT_STARTED = 'No conversation has started yet.';

export interface Conversation {
  session: SessionRef;
  journal: Journal;
}

interface LiveEvents {
  change: [overview: Overview];
  /** Follows each change once something has happened in the conversation. */
  begun: [];
}

/** The conversation that the agent is in now, and the main thread's way to the data worker that follows it. */
export class LiveSession extends EventEmitter<LiveEvents> {
  conversation?: Conversation;
  /** Its journal may hold changes that the disk has refused. */
  #left?: Conversation;
  #lastMessage: LastMessage = { ids: [] };
  #overview?: Overview;
  #isInView = true;
  readonly #agentName: string;
  readonly #worker: WorkerClient<DataFunctions, DataListener>;

  constructor(agentName: string, setup: DataWorkerSetup) {
    super();
    this.#agentName = agentName;
    this.#worker = new WorkerClient({
      path: installedPath('data-worker.cjs'),
      log: debug,
      data: setup,
      local: {
        overviewChanged: (overview) => {
          this.#overview = overview;
          this.emit('change', overview);
          if (overview.session?.status.activity) this.emit('begun');
        },
      },
      onRestart: () => this.#follow(),
    });
  }

  get overview(): Overview | undefined {
    return this.#overview && !this.#isInView ? { ...this.#overview, session: undefined } : this.#overview;
  }

  /** Out of view, the conversation is not in the pane and takes no marks. */
  setInView(isInView: boolean): void {
    if (isInView === this.#isInView) return;
    this.#isInView = isInView;
    if (this.#overview) this.emit('change', this.#overview);
  }

  switchTo(session: SessionRef): void {
    const isSame = session.id === this.conversation?.session.id;
    const journal = (isSame && this.conversation?.journal) || Journal.ofSession(session.id);
    if (!isSame) this.#left = this.conversation;
    this.conversation = { session, journal };
    journal.removeAllListeners('change').on('change', () => {
      if (this.conversation?.journal === journal) void this.#worker.call((data) => data.annotate(journal.annotations));
    });
    this.#follow();
  }

  followBranch(lastMessage: LastMessage): void {
    this.#lastMessage = lastMessage;
    this.#worker.call((data) => data.followBranch(lastMessage)).catch(() => {});
  }

  copyFrom({ id, transcript }: SessionRef): void {
    this.requireConversation().journal.copyFrom(Journal.ofSession(id), transcript);
    this.#follow();
  }

  /** Gives the marks to a copy of the conversation that goes on elsewhere. */
  copyTo(sessionId: string): void {
    const { journal, session } = this.requireConversation();
    Journal.ofSession(sessionId).copyFrom(journal, session.transcript);
  }

  /** The live conversation takes over the history and the marks of an earlier one. */
  continueFrom(session: SessionRef, isBackground?: boolean): void {
    const journal = this.#left?.session.id === session.id ? this.#left.journal : Journal.ofSession(session.id);
    // If the disk refuses the change, it holds in memory, and the next save says so.
    orUndefined(() => this.requireConversation().journal.continueFrom(journal, session.transcript, isBackground));
    this.#follow();
  }

  requireConversation(): Conversation {
    if (!this.conversation) throw new Failure(NOT_STARTED);
    return this.conversation;
  }

  /** For what the user does to it from the pane. */
  requireInView(): Conversation {
    if (!this.#isInView) throw new Failure(NOT_STARTED);
    return this.requireConversation();
  }

  read(emphasis?: Emphasis): Promise<Snapshot> {
    return this.#worker.call((data) => data.read(emphasis));
  }

  /** Masks what is known for a secret in this conversation. */
  redact(text: string): Promise<string> {
    return this.#worker.call((data) => data.redact(text));
  }

  /** The handoff as it stands, with the user's marks. */
  async annotated(): Promise<Handoff> {
    const { journal } = this.requireConversation();
    return annotate(await this.read(), journal.annotations);
  }

  /** The handoff of a session that is not the live one, if anything happened in it. */
  readPast(transcript: string): Promise<Handoff | undefined> {
    return this.#worker.call((data) => data.readPast(transcript));
  }

  status(): Promise<SessionStatus> {
    return this.#worker.call((data) => data.status());
  }

  instructions(): Promise<string | undefined> {
    return this.#worker.call((data) => data.instructions());
  }

  refreshArchive(): void {
    void this.#worker.call((data) => data.refreshArchive());
  }

  #follow(): void {
    if (!this.conversation) return;
    const { session, journal } = this.conversation;
    const { earlier, undone } = journal;
    const subject = { agent: this.#agentName, session, earlier, undone, lastMessage: this.#lastMessage };
    void this.#worker.call((data) => data.follow(subject, journal.annotations));
  }
}
