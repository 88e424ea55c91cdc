// What the lifecycle hears, and what it has its host do.
import type { AgentEvent, Answer, Beginning, Limits, Route, SessionRef } from '../agents/agent-event.ts';
import type { AgentInput } from '../agents/link/agent-link.ts';
import type { Settings } from '../settings/definitions.ts';
import type { Notice } from './notices.ts';
import type { Occasion } from './rolling-handoff.ts';
import type { CallId, Delivery, HeldCall, Moment } from './state.ts';

/** The settings, and what is so of the host at this moment. */
export interface Policy extends Pick<Settings, 'onAuto' | 'onClear' | 'review'> {
  agentName: string;
  limits: Limits;
  /** False for installed hooks, which have no screen and no clock. */
  canReview: boolean;
  /** False under --no-rewrite: only a compaction that we asked for is ours. */
  intercepts?: boolean;
  isWindowOpen?: boolean;
  hooksAreOff?: boolean;
  /** The agent takes text at any time. */
  canAppend?: boolean;
  /** What is live now that a /clear would end and a compaction would keep, in words for the user. */
  clearingEnds?: string[];
}

/** The review of a /compact or from the pane, and that of a compaction which the agent began. */
export type ReviewKind = 'manual' | 'automatic';

export type Choice =
  /** `activity` is the session's now. */
  | { type: 'accept'; delivery: Delivery; agentIsIdle: boolean; activity: number }
  /** With `briefFailure`, nobody chose it. */
  | { type: 'native'; briefFailure?: string }
  | { type: 'cancel' };

/** Where a review from the pane opens. */
export interface Opening {
  itemId?: string;
  page?: { title: string; text: string };
}

/** Each gets exactly one answer. A review that is refused stays open, and shows the reason. */
export type Question =
  | AgentEvent
  | { name: 'chosen'; review: ReviewKind; choice: Choice }
  | { name: 'added'; delivery: Delivery; continues?: boolean; appendFailed?: boolean };

export type Asked<Name extends Question['name']> = Extract<Question, { name: Name }> & { call: CallId };
/** `activity` is measured only while a handoff is armed. */
export type Compaction = Asked<'compacting'> & { activity?: number };

export type Event =
  | Asked<Exclude<Question['name'], 'compacting'>>
  | Compaction
  | { name: 'abandoned'; call: CallId }
  | { name: 'review-wanted'; opening?: Opening }
  | { name: 'dropped'; id: string }
  | { name: 'overdue'; id: string }
  | { name: 'recovered'; delivery: Delivery }
  // What comes of an effect. One that has nothing else to say is `done`.
  | { name: 'done'; effect: Effect; at: number }
  | { name: 'failed'; effect: Effect; why: string }
  | { name: 'composed'; delivery: Delivery }
  | { name: 'recalled'; text: string }
  | { name: 'arrived'; id: string; characters: number; hasSummary?: boolean }
  | { name: 'missing'; id: string; isCertain: boolean }
  // The later stages of an agent's event, each of which needs the outcome of the one before.
  | { name: 'entering'; how: Beginning; continues: boolean; event: AgentEvent & { call: CallId } }
  | { name: 'claiming' | 'answering'; call: CallId; moment: Moment };

/** How a delivery's text goes out, once it is claimed. */
export type Way =
  | { by: 'hook'; moment: Moment }
  | { by: 'replacing'; held: HeldCall }
  | { by: 'append' | 'paste'; asked: Asked<'added'> };

export interface OpenReview {
  do: 'open-review';
  review: ReviewKind;
  /** What the agent is doing meanwhile: nothing, or waiting to compact in one of two ways. */
  occasion: 'pane' | 'replacing' | 'supplementing';
  /** For a key, for so many seconds, or only for the brief. */
  waits: Settings['review'];
  focus?: string;
  notice?: Notice;
  opening?: Opening;
}

/** Why a handoff can no longer be undone. */
export type NoWayBack = 'compacted-automatically' | 'left-session';

export type Effect =
  | { do: 'answer'; call: CallId; answer: Answer }
  /** Writes the rolling handoff. */
  | { do: 'keep'; occasion: Occasion; asked?: Compaction }
  /** Gives `composed`, if there is anything to hand off. */
  | { do: 'compose'; purpose: 'supplement'; summary?: string }
  | { do: 'compose'; purpose: 'background' }
  /** Only if a turn has been taken since. */
  | { do: 'compose'; purpose: 'replace'; stale: Delivery }
  /** Gives the same event back, with the session's activity. */
  | { do: 'measure'; asked: Compaction }
  /** Puts it on the disk, and arms it in the ledger. */
  | { do: 'save'; delivery: Delivery; asked?: Asked<'chosen' | 'added'>; isAgain?: boolean }
  /** The last look before context goes. Fails if the transcript may not be the whole of this conversation. */
  | { do: 'verify'; delivery: Delivery; held?: HeldCall }
  /** Fails unless this is the one claim that wins. */
  | { do: 'claim'; delivery: Delivery; way: Way }
  | { do: 'give'; delivery: Delivery; way: Extract<Way, { asked: unknown }> }
  | { do: 'withdraw' | 'confirm'; id: string }
  /** Has `overdue` follow after a while. */
  | { do: 'time'; id: string }
  /** Gives `arrived` or `missing`, unless it is too soon to tell. */
  | { do: 'read-back'; id: string; characters: number; sentAt: number }
  /** Opens it, or brings the open one up to date. */
  | OpenReview
  | { do: 'close-review'; review: ReviewKind }
  /** Has the agent run it once it is free, unless the phase ends first. `advice` is for when that fails. */
  | { do: 'send'; input: AgentInput; advice: string }
  | { do: 'follow'; session: SessionRef }
  | { do: 'continue-from'; session: SessionRef; isBackground?: boolean }
  | { do: 'copy-from'; session: SessionRef }
  | { do: 'set-undo'; wayBack: { session: SessionRef; route: Route } | NoWayBack }
  /** Gives `recalled`, if memory has something for a new session or for this prompt. */
  | { do: 'recall'; prompt?: string }
  | { do: 'remember' }
  /** No notice takes the last one away. */
  | { do: 'tell'; notice?: Notice; appends?: boolean }
  | { do: 'log'; text: string };
