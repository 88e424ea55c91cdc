// As much of OpenCode's interface for plugins as ours uses.
import type { Additions, Order } from '../protocol.ts';

export interface Client {
  /** The client's methods cover only an older part of the API. This is what they call. */
  _client: {
    request(
      options: Pick<Order, 'method' | 'url' | 'body'> & { query: object; headers: object },
    ): Promise<{ data?: unknown; error?: unknown; response: Response }>;
  };
}

export interface Config extends Partial<Omit<Additions, 'skillFolders'>> {
  skills?: { paths?: string[] };
  compaction?: { auto?: boolean; reserved?: number };
}

export interface BusEvent {
  type: string;
  properties: {
    sessionID: string;
    id?: string;
    requestID?: string;
    status?: { type: string };
    part?: { type: string };
  };
}

export interface Part {
  id: string;
  messageID: string;
  sessionID: string;
  type: string;
  text?: string;
  synthetic?: boolean;
  auto?: boolean;
  metadata?: object;
}

export interface Prompt {
  message: { id: string; sessionID: string; time: { created: number } };
  parts: Part[];
}

/** OpenCode waits for each, and then reads `output`. */
type Hook<Input, Output = unknown> = (input: Input & { sessionID: string }, output: Output) => Promise<void>;

export interface Hooks {
  config(config: Config): void;
  event(input: { event: BusEvent }): void;
  dispose(): void;
  'chat.message': Hook<object, Prompt>;
  'chat.params': Hook<
    { agent: string; model: { limit: { context: number; input?: number; output: number } } },
    { maxOutputTokens?: number }
  >;
  'shell.env': Hook<object, { env: Record<string, string> }>;
  'tool.execute.before': Hook<{ tool: string }>;
  'experimental.session.compacting': Hook<object, { context: string[] }>;
  'experimental.text.complete': Hook<{ messageID: string }, { text: string }>;
}
