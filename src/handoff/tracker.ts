import { hostname } from 'node:os';
import { basename, dirname } from 'node:path';
import type { GitState } from '../git/git-state.ts';
import { codeOf, Failure } from '../platform/failure.ts';
import type { HandoffOptions } from '../settings/handoff-options.ts';
import type { SessionEvent } from '../transcript/events.ts';
import { EmptyTranscript } from '../transcript/jsonl/read-records.ts';
import { SessionFollower } from '../transcript/jsonl/session-follower.ts';
import type { ReadWindow, SessionLabels, TranscriptFormat } from '../transcript/jsonl/transcript-format.ts';
import type { SessionStatus } from '../transcript/session-stats.ts';
import { Vitals } from '../transcript/session-stats.ts';
import { Timeline } from '../transcript/timeline.ts';
import { unreadable } from '../transcript/unreadable.ts';
import { Conversation } from './facts/conversation.ts';
import { factsOf } from './facts/facts.ts';
import type { Handoff } from './model.ts';
import { Reception } from './received-handoffs.ts';
import { carriedIn } from './render/carried.ts';
import { contentOf } from './render/content.ts';

/** Two full contexts or so. Commands and look-ups from further back would not reach a handoff anyway. */
const RECENT_BYTES = 6 * 2 ** 20;
const DISTANT_STEP_BYTES = 2 * 2 ** 20;
const DEFAULT_WINDOW: ReadWindow = { headLines: 30_000, tailBytes: 16 * 2 ** 20 };

/**
 * Where the distant past of a transcript of this size ends. It moves in steps, and at each a running session is read
 * anew, so that its handoff is the one that a cold reading gives.
 */
export function distantEnd(size: number): number {
  return Math.max(0, Math.floor((size - RECENT_BYTES) / DISTANT_STEP_BYTES)) * DISTANT_STEP_BYTES;
}

function windowOf({ headLines, tailBytes }: HandoffOptions): ReadWindow | undefined {
  if (!headLines && !tailBytes) return undefined;
  return { headLines: headLines || DEFAULT_WINDOW.headLines, tailBytes: tailBytes || DEFAULT_WINDOW.tailBytes };
}

/** Every event of one session, its distant past included. None is kept. */
export async function readWhole(
  path: string,
  format: TranscriptFormat,
  options: HandoffOptions,
  onEvent: (event: SessionEvent) => void,
): Promise<void> {
  const reception = new Reception();
  const follower = await SessionFollower.open(path, [format], { window: windowOf(options) });
  await follower.advance((event) => reception.sort(event).forEach(onEvent));
}

export interface TrackerSetup {
  transcript: string;
  /** The transcripts of the sessions that this one continues, oldest first. */
  earlier?: readonly string[];
  formats: readonly TranscriptFormat[];
  options: HandoffOptions;
  /** What is known of a running session, whose transcript may not exist yet. Trouble is then a notice, not an error. */
  live?: { agent: string; sessionId: string; directory: string };
  /** Hears this session's own events, but for its distant past; even those that a rewind or a /clear takes out of the handoff. */
  onEvent?: (event: SessionEvent) => void;
}

/** A transcript that is in order, but holds no conversation. */
export class BlankSession extends Failure {}

/** All that has been read. It is thrown away if a transcript is rewritten. */
class Progress {
  readonly reception = new Reception();
  readonly timeline = new Timeline();
  readonly vitals = new Vitals();
  earlier?: SessionFollower[];
  own?: SessionFollower;
  conversation = new Conversation();
}

/** Keeps the handoff of one session up to date with its transcript. */
export class HandoffTracker {
  readonly #setup: TrackerSetup;
  #progress = new Progress();
  #trouble?: string;

  constructor(setup: TrackerSetup) {
    this.#setup = setup;
  }

  get sessionId(): string {
    const { live, transcript } = this.#setup;
    return live?.sessionId ?? this.#progress.own?.sessionId ?? basename(transcript).replace(/\.jsonl(?:\.zst)?$/, '');
  }

  get directory(): string {
    return this.#setup.live?.directory ?? this.#progress.own?.directory ?? dirname(this.#setup.transcript);
  }

  get labels(): SessionLabels {
    return this.#progress.own?.labels ?? {};
  }

  /** Reads what is new. True if the handoff or the status may have changed. Calls must not overlap. */
  async catchUp(): Promise<boolean> {
    const { transcript, live } = this.#setup;
    const troubleBefore = this.#trouble;
    let grew = false;
    try {
      this.#trouble = undefined;
      grew = await this.#readEarlier();
      grew = (await this.#readOwn()) || grew;
    } catch (error) {
      if (!live) throw unreadable(transcript, error);
      const notBegun = !this.#progress.own && (codeOf(error) === 'ENOENT' || error instanceof EmptyTranscript);
      if (!notBegun) this.#trouble = unreadable(transcript, error).message;
    }
    if (!live && this.#progress.vitals.isBlank) throw new BlankSession(this.#nothingKnown());
    return grew || this.#trouble !== troubleBefore;
  }

  handoff(git: GitState): Handoff {
    const { formats, live, transcript, options } = this.#setup;
    const format = this.#progress.own?.format ?? formats.find(({ agent }) => agent === live?.agent);
    const origin = {
      machine: hostname().split('.', 1)[0] ?? '',
      agent: format?.displayName ?? live?.agent ?? '',
      sessionId: this.sessionId,
      directory: this.directory,
      transcript,
      contextTokens: this.#progress.vitals.status().contextTokens,
    };
    return { origin, ...contentOf(factsOf(this.#conversation(), this.directory, options), git, options) };
  }

  status(): SessionStatus {
    const { earlier = [], own, reception, vitals } = this.#progress;
    const notices = [...earlier, own].flatMap((follower) => follower?.notices() ?? []);
    // No agent writes this many records before the first prompt.
    if (vitals.isBlank && (own?.records ?? 0) > 50) notices.unshift(this.#nothingKnown());
    if (this.#trouble) notices.unshift(this.#trouble);
    return { ...vitals.status(), recordedId: own?.sessionId, received: reception.received, notices };
  }

  /** Only the unbroken end of the chain: for what lies before a gap, the handoff that crossed it is the later word. */
  async #readEarlier(): Promise<boolean> {
    if (this.#progress.earlier) return false;
    const followers: SessionFollower[] = [];
    this.#progress.earlier = followers;
    for (const path of this.#setup.earlier?.toReversed() ?? []) {
      const follower = await this.#open(path).catch(() => undefined);
      if (!follower) break;
      followers.unshift(follower);
    }
    for (const follower of followers) {
      await this.#advance(follower);
      const boundary = { type: 'next-session', source: { transcript: this.#setup.transcript, offset: 0 } } as const;
      this.#progress.vitals.take(boundary);
      this.#progress.timeline.add(boundary);
    }
    return followers.length > 0;
  }

  async #readOwn(): Promise<boolean> {
    this.#progress.own ??= await this.#open(this.#setup.transcript);
    const growth = await this.#advance(this.#progress.own);
    if (growth !== 'replaced') return growth === 'grew';
    this.#progress = new Progress();
    await this.#readEarlier();
    await this.#readOwn();
    return true;
  }

  #open(path: string): Promise<SessionFollower> {
    return SessionFollower.open(path, this.#setup.formats, { window: windowOf(this.#setup.options), distantEnd });
  }

  #advance(follower: SessionFollower): ReturnType<SessionFollower['advance']> {
    const { reception, timeline, vitals } = this.#progress;
    return follower.advance((read) => {
      for (const event of reception.sort(read)) {
        vitals.take(event);
        timeline.add(event);
        if (follower === this.#progress.own) this.#setup.onEvent?.(event);
      }
    });
  }

  #conversation(): Conversation {
    const progress = this.#progress;
    const { events, revised } = progress.timeline.take();
    if (revised) progress.conversation = new Conversation();
    const isRead = (sessionId: string): boolean =>
      sessionId === this.sessionId ||
      [...(progress.earlier ?? []), progress.own].some((follower) => follower?.hasRead(sessionId));
    for (const event of events) {
      const taken = event.type === 'injected' ? carriedIn(event, isRead) : event;
      if (taken) progress.conversation.take(taken);
    }
    return progress.conversation;
  }

  #nothingKnown(): string {
    const agent = this.#progress.own?.format.displayName;
    return `${this.#setup.transcript} holds no prompt, reply or tool call that this version can read. Either the session has not begun, or ${agent} has changed its format and handoff-tui needs an update.`;
  }
}
