import { hostname } from 'node:os';
import { basename, dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { GitState } from '../git/git-state.ts';
import { codeOf, Failure } from '../platform/failure.ts';
import { KnownSecrets } from '../secrets/known-secrets.ts';
import type { HandoffOptions } from '../settings/handoff-options.ts';
import type { SessionEvent } from '../transcript/events.ts';
import { whereNow } from '../transcript/find-session.ts';
import { EmptyTranscript } from '../transcript/jsonl/read-records.ts';
import { type OpenSession, openSession, sourceOf } from '../transcript/open-session.ts';
import type {
  Growth,
  LastMessage,
  ReadProgress,
  ReadWindow,
  SessionLabels,
  SessionSource,
} from '../transcript/session-source.ts';
import { SessionStats, type SessionStatus } from '../transcript/session-stats.ts';
import { Timeline } from '../transcript/timeline.ts';
import { unreadable } from '../transcript/unreadable.ts';
import { Conversation } from './facts/conversation.ts';
import type { Emphasis } from './facts/emphasis.ts';
import { factsOf } from './facts/facts.ts';
import type { Handoff } from './model.ts';
import { ReceivedHandoffs } from './received-handoffs.ts';
import { carriedIn } from './render/carried.ts';
import { contentOf } from './render/content.ts';
import type { Instructions } from './render/instructions.ts';

const DEFAULT_WINDOW: ReadWindow = { headLines: 30_000, tailBytes: 16 * 2 ** 20 };

export function windowOf({ headLines, tailBytes }: HandoffOptions): ReadWindow | undefined {
  if (!headLines && !tailBytes) return undefined;
  return { headLines: headLines || DEFAULT_WINDOW.headLines, tailBytes: tailBytes || DEFAULT_WINDOW.tailBytes };
}

export interface TrackerSetup {
  transcript: string;
  /** The transcripts of the sessions that this one continues, oldest first. */
  earlier?: readonly string[];
  /** Those of the sessions that an undo has left behind. */
  undone?: readonly string[];
  sources: readonly SessionSource[];
  options: HandoffOptions;
  /** What is known of a running session, whose transcript may not exist yet. Trouble is then a notice, not an error. */
  live?: { agent: string; sessionId: string; directory: string };
}

/** A transcript that is in order, but holds no conversation. */
export class BlankSession extends Failure {}

/** All that has been read. It is thrown away if a transcript is rewritten. */
class Progress {
  readonly handoffs = new ReceivedHandoffs();
  readonly timeline = new Timeline();
  readonly stats = new SessionStats();
  readonly secrets = new KnownSecrets();
  earlier?: OpenSession[];
  own?: OpenSession;
  conversation = new Conversation();
}

/** Keeps the handoff of one session up to date with its transcript. */
export class HandoffTracker {
  readonly #setup: TrackerSetup;
  #progress = new Progress();
  #trouble?: string;
  #otherBranches?: number[];

  constructor(setup: TrackerSetup) {
    this.#setup = setup;
  }

  get sessionId(): string {
    const { live, transcript } = this.#setup;
    return live?.sessionId ?? this.#own?.sessionId ?? basename(transcript).replace(/\.jsonl(?:\.zst)?$/, '');
  }

  get directory(): string {
    return this.#setup.live?.directory ?? this.#own?.directory ?? dirname(this.#setup.transcript);
  }

  get labels(): SessionLabels {
    return this.#own?.labels ?? {};
  }

  get #own(): ReadProgress | undefined {
    return this.#progress.own?.progress();
  }

  /**
   * Reads what is new, and with `lastMessage` makes sure of the branch first.
   * True if the handoff or the status may have changed. Calls must not overlap.
   */
  async catchUp(lastMessage?: LastMessage): Promise<boolean> {
    const { transcript, live } = this.#setup;
    const troubleBefore = this.#trouble;
    let grew = false;
    try {
      this.#trouble = undefined;
      if (lastMessage) await this.#findBranch(lastMessage);
      grew = await this.#readEarlier();
      grew = (await this.#readOwn()) || grew;
    } catch (error) {
      if (!live) throw unreadable(transcript, error);
      const notBegun = !this.#progress.own && (codeOf(error) === 'ENOENT' || error instanceof EmptyTranscript);
      if (!notBegun) this.#trouble = unreadable(transcript, error).message;
    }
    if (!live && this.#progress.stats.isBlank) throw new BlankSession(this.#nothingKnown());
    return grew || this.#trouble !== troubleBefore;
  }

  handoff(git: GitState, emphasis?: Emphasis): Handoff {
    const { live, transcript, options } = this.#setup;
    const origin = {
      machine: hostname().split('.', 1)[0] ?? '',
      agent: this.#progress.own?.source.displayName ?? live?.agent ?? '',
      sessionId: this.sessionId,
      directory: this.directory,
      transcript,
      contextTokens: this.#progress.stats.figures.contextTokens,
    };
    return { origin, ...contentOf(factsOf(this.conversation(), this.directory, options, emphasis), git, options) };
  }

  /** For text that did not come from the transcript, but may repeat one of its secrets. */
  redact(text: string): string {
    return this.#progress.secrets.redact(text);
  }

  status(): SessionStatus {
    const { earlier = [], own, handoffs, stats } = this.#progress;
    const notices = [...earlier, own].flatMap((session) => session?.progress().notices ?? []);
    // No agent writes this many records before the first prompt.
    if (stats.isBlank && (this.#own?.records ?? 0) > 50) notices.unshift(this.#nothingKnown());
    if (this.#trouble) notices.unshift(this.#trouble);
    const isLost = this.#trouble !== undefined;
    return { ...stats.figures, recordedId: this.#own?.sessionId, received: handoffs.received, notices, isLost };
  }

  /** The skills and files that are in force, in the order of their loading. */
  instructions(): Instructions[] {
    return this.#progress.timeline.events.filter((event) => event.type === 'instructions');
  }

  async #findBranch(lastMessage: LastMessage): Promise<void> {
    const { transcript, sources } = this.#setup;
    const source = this.#progress.own?.source ?? (await sourceOf(transcript, sources));
    const found = (await source.otherBranches?.(transcript, lastMessage)) ?? [];
    if (!isDeepStrictEqual(found, this.#otherBranches ?? [])) this.#progress = new Progress();
    this.#otherBranches = found;
  }

  /** Only the unbroken end of the chain: for what lies before a gap, the handoff that crossed it is the later word. */
  async #readEarlier(): Promise<boolean> {
    if (this.#progress.earlier) return false;
    const sessions: OpenSession[] = [];
    this.#progress.earlier = sessions;
    for (const path of this.#setup.earlier?.toReversed() ?? []) {
      const session = await this.#openEarlier(path).catch(() => undefined);
      if (!session) break;
      sessions.unshift(session);
    }
    for (const session of sessions) {
      await this.#advance(session);
      const boundary = {
        type: 'next-session',
        source: { transcript: this.#setup.transcript, offset: 0 },
      } as SessionEvent;
      this.#progress.stats.take(boundary);
      this.#progress.timeline.add(boundary);
    }
    const { undone = [] } = this.#setup;
    for (const path of undone) await this.#readUndone(path).catch(() => {});
    return sessions.length + undone.length > 0;
  }

  /** Going back in a conversation undoes no edit. */
  async #readUndone(path: string): Promise<void> {
    await (await this.#openEarlier(path)).advance((event) => {
      if (event.type === 'file-change') this.#progress.timeline.add({ ...event, isAside: true });
    });
  }

  async #readOwn(): Promise<boolean> {
    this.#progress.own ??= await this.#open(this.#setup.transcript, this.#otherBranches);
    const growth = await this.#advance(this.#progress.own);
    if (growth !== 'rewritten') return growth === 'grew';
    this.#progress = new Progress();
    await this.#readEarlier();
    await this.#readOwn();
    return true;
  }

  async #openEarlier(path: string): Promise<OpenSession> {
    const { sources, transcript } = this.#setup;
    const source = sources.length === 1 ? sources[0] : await sourceOf(transcript, sources);
    return this.#open(source ? await whereNow(source, path) : path);
  }

  #open(path: string, otherBranches?: number[]): Promise<OpenSession> {
    const { sources, options } = this.#setup;
    return openSession(path, sources, {
      window: windowOf(options),
      maySkim: true,
      otherBranches,
      secrets: this.#progress.secrets,
    });
  }

  #advance(session: OpenSession): Promise<Growth> {
    const { handoffs, timeline, stats } = this.#progress;
    return session.advance((read) => {
      for (const event of handoffs.sort(read)) {
        stats.take(event);
        timeline.add(event);
      }
    });
  }

  /** The turns that have been read, numbered as in the log. */
  conversation(): Conversation {
    const progress = this.#progress;
    const { events, revised } = progress.timeline.take();
    if (revised) progress.conversation = new Conversation();
    const read = [...(progress.earlier ?? []), progress.own].flatMap((session) => session?.progress() ?? []);
    const readIds = [this.sessionId, ...read.flatMap(({ sessionId, ancestors }) => [sessionId, ...ancestors])];
    const isRead = (sessionId: string): boolean => readIds.includes(sessionId);
    for (const event of events) {
      const taken = event.type === 'injected' ? carriedIn(event, isRead) : event;
      if (taken) progress.conversation.take(taken);
    }
    return progress.conversation;
  }

  #nothingKnown(): string {
    const agent = this.#progress.own?.source.displayName;
    return `${this.#setup.transcript} holds no prompt, reply or tool call that this version can read. Either the session has not begun, or ${agent} has changed its format and handoff-tui needs an update.`;
  }
}
