import type { EventEmitter } from 'node:events';

/** `in-place` swaps the conversation for the handoff; `clear` starts a new one with it. */
export type Route = 'in-place' | 'clear';

export interface SessionRef {
  id: string;
  transcript: string;
  directory: string;
}

/** The agent is about to compact, and waits for one of these answers. */
export type CompactionCall = {
  trigger: 'manual' | 'auto';
  /** What the user typed after /compact. */
  focus?: string;
  /** Let the agent's own summariser run. */
  allow(): void;
  /** Leave the conversation as it is. */
  refuse(reason: string): void;
} & ({ route: 'clear' } | { route: 'in-place'; replace(text: string): void });

export type InPlaceCall = Extract<CompactionCall, { route: 'in-place' }>;

export interface Usage {
  window?: number;
  /** The tokens at which the agent compacts by itself. */
  compactsAt?: number;
  /** Until when a fork reads the conversation from the prompt cache, in milliseconds since the epoch. */
  cacheWarmUntil?: number;
}

export type HookState = { name: 'awaited' } | { name: 'working' } | { name: 'off'; reason: string };

export interface LinkEvents {
  /** `hooks` or `usage` has changed. */
  change: [];
}

/** What the link asks of the app while the agent waits. */
export interface LinkListener {
  /** Resolves to the handoff that the conversation is to start with, if any. */
  sessionStarted(session: SessionRef, how: 'cleared' | 'opened'): Promise<Handover | undefined>;
  compacting(call: CompactionCall): void;
  /** The agent has left a call that we were holding. */
  abandoned(call: CompactionCall): void;
}

export interface Handover {
  id: string;
  text: string;
}

/** All that the app can hear from, and do to, a running agent. Methods reject with a `Failure` that says why not. */
export interface AgentLink extends EventEmitter<LinkEvents> {
  readonly hooks: HookState;
  readonly usage: Usage;
  /** The most characters that the clearing route can carry. */
  readonly clearingLimit: number;
  /** Whether a fork would send the live conversation's own prefix, and so read the prompt cache. */
  readonly forkSharesCache: boolean;
  listen(listener: LinkListener): void;
  /** False when in doubt. */
  isIdle(): Promise<boolean>;
  /** Has the agent run a slash command or a prompt once it is free, and keeps a half-typed prompt. */
  send(input: AgentInput, signal: AbortSignal): Promise<void>;
  /** Adds text to the conversation, or failing that pastes it into the prompt box for the user to send. */
  attach(text: string): Promise<'attached' | 'pasted'>;
  /** Asks the session's own model, with no tools, leaving the conversation untouched. */
  fork(session: SessionRef, prompt: string, signal: AbortSignal): Promise<string>;
}

export type AgentInput = { command: 'compact' | 'clear'; args?: string } | { prompt: string };
