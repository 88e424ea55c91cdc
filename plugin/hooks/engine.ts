// The part of Claude Code's mod interface that we use.

export interface Message {
  role: 'user' | 'assistant';
  text: string;
  toolUses: unknown[];
  toolResults?: unknown[];
  /** The id of its record in the transcript. */
  handle?: string;
}

export interface CompactEvent {
  trigger: 'manual' | 'auto' | 'plugin' | 'precompute';
  instructions?: string;
  agentId?: string;
  messages: Message[];
}

export type CompactResult = { messages: Message[] } | { skip: string };

export interface MeasureEvent {
  promptCache?: { isWarm: boolean; expiresAt?: number | string };
}

interface Breakdown {
  autoCompactThreshold?: number;
  isAutoCompactEnabled?: boolean;
  autocompactSource?: string;
}

export interface Engine {
  env: { get(name: string): Promise<string | undefined> };
  clock: { after(milliseconds: number, callback: () => unknown): unknown };
  http: { fetch(url: string, init: object): Promise<{ ok: boolean; text: string }> };
  command: { run(input: { command: string; args?: string }): Promise<unknown> };
  prompt: { submit(input: { text: string; asUser: boolean }): Promise<{ drop?: string }> };
  model: {
    fork(
      request: { prompt: string },
      options: { signal: AbortSignal },
    ): Promise<{ isAnswered: true; text: string } | { isAnswered: false; reason: string }>;
  };
  session: {
    id(): Promise<string>;
    info(): Promise<{ transcriptPath: string }>;
    append(input: { message: { type: 'user'; content: { type: 'text'; text: string }[] } }): Promise<{ deny?: string }>;
    usage(input: { breakdown: 'summary' }): Promise<{ context: { window?: number; breakdown?: Breakdown } }>;
  };
}

export type Next<Event, Result> = ((event: Event) => Promise<Result>) & { signal: AbortSignal };

export type Handler<Event, Result = unknown> = (
  $: Engine,
  event: Event,
  next: Next<Event, Result>,
) => Promise<Result> | Result;

export interface On {
  (name: 'session.start', handler: Handler<object>): void;
  (name: 'turn.start', handler: Handler<{ text?: string }>): void;
  (name: 'session.measure', handler: Handler<MeasureEvent>): void;
  (name: 'session.compact', handler: Handler<CompactEvent, CompactResult>): void;
  (name: 'classic.PreCompact', handler: Handler<{ agent_id?: string }, object>): void;
  (name: 'ui.render', match: { component: 'UserMessage' }, handler: Handler<{ props: { text?: string } }>): void;
}
