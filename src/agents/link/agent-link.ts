import type { EventEmitter } from 'node:events';
import type { LastMessage } from '../../transcript/session-source.ts';
import type { AgentEvent, Answer, Limits, Route, SessionRef } from '../agent-event.ts';

export interface Usage {
  window?: number;
  /** The tokens at which the agent compacts by itself. */
  compactsAt?: number;
  /** It compacts at this share of the window that its transcript names, if that is sooner. */
  ceiling?: number;
  /** Until when a fork reads the conversation from the prompt cache, in milliseconds since the epoch. */
  cacheWarmUntil?: number;
}

/** The tokens at which the agent compacts by itself, if that is known. */
export function compactionPoint({ compactsAt, ceiling }: Usage, window: number | undefined): number | undefined {
  return ceiling && window ? Math.min(compactsAt ?? window, Math.round(ceiling * window)) : compactsAt;
}

/** `advice` tells the user why no hook runs, and what they can do. */
export type HookState = { name: 'awaited' } | { name: 'working' } | { name: 'off'; advice?: string };

/** `waiting` is for the user, in a dialog. */
export type AgentStatus = 'idle' | 'busy' | 'waiting';

export const STATUS_WORDS: Record<AgentStatus, string> = { busy: 'working', waiting: 'waiting for you', idle: 'idle' };

export interface LinkEvents {
  /** `hooks` or `usage` has changed. */
  change: [];
  /** Comes before the event that it belongs to. */
  'last-message': [lastMessage: LastMessage];
  /** False once the terminal shows another conversation than the one that is followed, and has not said which. */
  'in-view': [isInView: boolean];
}

export interface LinkListener {
  /** `hungUp` aborts if the agent leaves without its answer. */
  heard(event: AgentEvent, hungUp?: AbortSignal): Promise<Answer>;
  /** The user has typed a slash command of ours. Resolves to what the agent shows in place of running it. */
  commanded(command: 'handoff' | 'pickup', args: string): Promise<string>;
}

/** What a transcript says of the model that its session runs on. */
export interface SessionModel {
  directory: string;
  model?: string;
  provider?: string;
}

export interface BriefRequest {
  /** For a model that still has the conversation. */
  inConversation: string;
  /** For one that has not. Made only if it is needed. */
  withLog(): string;
}

export type AgentInput = { command: 'compact' | 'clear'; args?: string } | { prompt: string };

/** All that the wrapper can hear from, and do to, a running agent. Methods reject with a `Failure` that says why not. */
export interface AgentLink extends EventEmitter<LinkEvents> {
  readonly hooks: HookState;
  readonly usage: Usage;
  readonly limits: Limits;
  readonly canAppend: boolean;
  listen(listener: LinkListener): void;
  /** Nothing when in doubt. */
  status(): Promise<AgentStatus | undefined>;
  /** Why the transcript may not be the whole of the conversation that was last asked about, if there is a reason. */
  doubt(): Promise<string | undefined>;
  /** For an agent that shows a reply before it has recorded it. */
  awaitLastReply?(): Promise<void>;
  /** Once it has exited: the id of the session that its conversation was given to, to go on without us. */
  successor?(): Promise<string | undefined>;
  /** What the agent has running that its /clear would end, in words for the user. */
  clearingEnds?(): string[];
  /** Has the agent run a slash command or a prompt once it is free, and keeps a half-typed prompt. */
  send(input: AgentInput, signal: AbortSignal): Promise<void>;
  /** Adds text to the agent's next request, mid-turn too. */
  append(text: string): Promise<void>;
  /** Leaves text in the prompt box, for the user to send. */
  paste(text: string): Promise<void>;
  /** Brings back the conversation that the last handoff by this route took the place of. */
  goBack(session: SessionRef, route: Route, signal: AbortSignal): Promise<void>;
  /** Asks the session's own model, with no tools, leaving the conversation untouched. */
  ask(request: BriefRequest, model: SessionModel, signal: AbortSignal): Promise<string>;
}
