// The part of pi's extension interface that we use.

export interface Message {
  role: string;
  content?: unknown;
  timestamp: number;
  customType?: string;
  display?: boolean;
  errorMessage?: string;
}

export interface Entry {
  type: string;
  id: string;
  parentId: string | null;
  message?: Message;
}

export interface SessionManager {
  getSessionId(): string;
  getSessionFile(): string | undefined;
  getSessionDir(): string;
  getBranch(): Entry[];
  /** What the model is given, and the entry that each part of it comes from. */
  buildSessionProjection(): { messages: Message[]; entries: { sourceEntry: Entry; messages: Message[] }[] };
}

export interface Model {
  id: string;
  provider: string;
}

export interface Context {
  mode: 'tui' | 'rpc' | 'json' | 'print';
  cwd: string;
  model?: Model;
  thinkingLevel?: string;
  sessionManager: SessionManager;
  modelRegistry: {
    streamSimple(
      model: Model,
      request: { systemPrompt?: string; messages: Message[] },
      options: { signal: AbortSignal; sessionId?: string; reasoning?: string },
    ): { result(): Promise<Message> };
  };
  ui: { notify(text: string, type: 'info' | 'warning'): void };
  isIdle(): boolean;
  getContextUsage(): { contextWindow: number } | undefined;
  compact(options: { customInstructions?: string; onComplete(): void; onError(error: Error): void }): void;
}

export interface CommandContext extends Context {
  navigateTree(entryId: string): Promise<{ cancelled: boolean }>;
}

type Reason = 'manual' | 'threshold' | 'overflow';

export interface Events {
  session_start: { reason: 'startup' | 'reload' | 'new' | 'resume' | 'fork' };
  session_shutdown: object;
  session_tree: object;
  session_before_compact: {
    reason: Reason;
    customInstructions?: string;
    preparation: { tokensBefore: number };
    signal: AbortSignal;
  };
  session_compact: { reason: Reason; compactionEntry: { summary: string } };
  before_agent_start: { prompt?: string };
  context: { messages: Message[] };
  turn_end: { toolResults: unknown[] };
  agent_settled: object;
  model_select: object;
  ui_prompt_start: object;
  ui_prompt_end: object;
}

export type CompactionResult =
  | { cancel: true }
  /** With no entry to keep, the summary is all that is left. */
  | { compaction: { summary: string; firstKeptEntryId: string | null; tokensBefore: number; details: object } };

interface Reserve {
  reserveTokens?: number;
}

export interface Pi {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => unknown): void;
  appendEntry(customType: string, data: object): void;
  sendMessage(message: Message, options: { triggerTurn: false }): void;
  sendUserMessage(text: string, options: { deliverAs?: 'followUp'; expandPromptTemplates?: boolean }): void;
  getSettings(): { compaction?: Reserve & { enabled?: boolean; modelOverrides?: Record<string, Reserve> } };
  getCommands(): { name: string; sourceInfo: { path: string } }[];
  registerCommand(
    name: string,
    command: { description: string; handler(args: string, context: CommandContext): Promise<void> },
  ): void;
  registerMcpServer(
    name: string,
    server: { command: string; args: string[]; env: Record<string, string>; exposure: 'direct' },
  ): void;
}
