// An agent's side of the scripted model that the demo and the tests run it against.

export interface ModelRequest {
  /** `summary` is the agent's own compaction, and `title` its naming of the session. */
  kind: 'turn' | 'summary' | 'title';
  /** Every message that the model is given, as one text. */
  text: string;
  /** What has been said to the model since it last spoke. */
  news: string;
  /** The names of the tools that it is offered. */
  tools: string[];
}

export interface ModelReply {
  say?: string;
  /** A shell command to run. */
  run?: string;
  create?: { path: string; content: string };
  /** Any other tool, by the agent's own name for it. */
  call?: { name: string; input: object };
  /** How full the context is said to be. */
  tokens?: number;
}

export interface ServerEvent {
  type?: string;
  [field: string]: unknown;
}

export interface MockSetup {
  home: string;
  project: string;
  modelUrl: string;
}

export interface MockModel {
  /** Sets the agent up in an empty home, past its first-run dialogs. Returns the variables that it needs. */
  prepare(setup: MockSetup): Record<string, string>;
  /** Lets the script's tools run unasked. */
  unattendedArguments: readonly string[];
  /** Nothing for a request that is not for the model. */
  readRequest(path: string, headers: Record<string, unknown>, body: unknown): ModelRequest | undefined;
  /** For a provider that does not send each event under the name of its type. */
  encode?(events: ServerEvent[], request: ModelRequest): { contentType: string; body: string };
  streamReply(reply: ModelReply & { tokens: number }, request: ModelRequest): ServerEvent[];
}
