import type { EventEmitter } from 'node:events';
import type { Trigger } from '../hooks/hook-event.ts';
import type { Outbox } from '../hooks/outbox.ts';

/** `in-place` swaps the conversation for the handoff; `clear` starts a new one with it. */
export type Route = 'in-place' | 'clear';

export interface SessionRef {
  id: string;
  transcript: string;
  directory: string;
}

interface InPlaceAnswers {
  replace(text: string): void;
  /** Let the agent's own summariser run, and put what `supplement` makes of its summary after it. */
  allowWith(supplement: (summary: string) => Promise<string | undefined>): void;
}

/** The agent is about to compact, and waits for one of these answers. */
export type CompactionCall = {
  trigger: Trigger;
  /** What the user typed after /compact. */
  focus?: string;
  /** Why we cannot be sure of having read the conversation that is compacting. It must then be left to the agent. */
  doubt?: string;
  /** Let the agent's own summariser run. */
  allow(): void;
  /** Leave the conversation as it is. */
  refuse(reason: string): void;
} & ({ route: 'clear' } | ({ route: 'in-place' } & InPlaceAnswers));

export type InPlaceCall = Extract<CompactionCall, { route: 'in-place' }>;

export interface Usage {
  window?: number;
  /** The tokens at which the agent compacts by itself. */
  compactsAt?: number;
  /** Until when a fork reads the conversation from the prompt cache, in milliseconds since the epoch. */
  cacheWarmUntil?: number;
}

/** `advice` tells the user why no hook runs, and what they can do. */
export type HookState = { name: 'awaited' } | { name: 'working' } | { name: 'off'; advice?: string };

/** `waiting` is for the user, in a dialog. */
export type AgentStatus = 'idle' | 'busy' | 'waiting';

export const STATUS_WORDS: Record<AgentStatus, string> = { busy: 'working', waiting: 'waiting for you', idle: 'idle' };

export interface LinkEvents {
  /** `hooks` or `usage` has changed. */
  change: [];
}

/** A session is `noticed` when we first hear of it in mid-course. */
export type Beginning = 'new' | 'resumed' | 'cleared' | 'noticed';

/** What the link tells the app. The agent waits meanwhile. */
export interface LinkListener {
  sessionStarted(session: SessionRef, how: Beginning): Promise<void>;
  /** For an agent whose next session starts only with its first prompt. `lost` names the modes that were reset. */
  cleared(lost: readonly string[]): void;
  compacting(call: CompactionCall): void;
  /** The agent has left a call that we were holding. */
  abandoned(call: CompactionCall): void;
  compacted(trigger: Trigger): void;
  /** Not every agent reports every prompt. */
  prompted(text: string): void;
  /** The user has typed a slash command of ours. Resolves to what the agent shows in place of running it. */
  commanded(command: 'handoff' | 'pickup', args: string): Promise<string>;
}

/** What a transcript says of the model that its session runs on. */
export interface SessionModel {
  directory: string;
  model?: string;
  provider?: string;
}

export interface Handover {
  id: string;
  text: string;
}

export interface BriefRequest {
  /** For a model that still has the conversation. */
  inConversation: string;
  /** For one that has not. Made only if it is needed. */
  withLog(): string;
}

export type AgentInput = { command: 'compact' | 'clear'; args?: string } | { prompt: string };

/** All that the app can hear from, and do to, a running agent. Methods reject with a `Failure` that says why not. */
export interface AgentLink extends EventEmitter<LinkEvents> {
  readonly hooks: HookState;
  readonly usage: Usage;
  readonly outbox: Outbox;
  /** The most characters that hooks can carry at once. */
  readonly capacity: number;
  /** Whether the agent's own summary is in the transcript by the time that its hooks can add to it. */
  readonly summaryComesFirst: boolean;
  listen(listener: LinkListener): void;
  /** Nothing when in doubt. */
  status(): Promise<AgentStatus | undefined>;
  /** Has the agent run a slash command or a prompt once it is free, and keeps a half-typed prompt. */
  send(input: AgentInput, signal: AbortSignal): Promise<void>;
  /** Adds text to the agent's next request, mid-turn too. False where the agent has no call for that. */
  append(text: string): Promise<boolean>;
  /** Leaves text in the prompt box, for the user to send. */
  paste(text: string): Promise<void>;
  /** Brings back the conversation that the last handoff by this route took the place of. */
  goBack(session: SessionRef, route: Route, signal: AbortSignal): Promise<void>;
  /** Asks the session's own model, with no tools, leaving the conversation untouched. */
  ask(request: BriefRequest, model: SessionModel, signal: AbortSignal): Promise<string>;
}
