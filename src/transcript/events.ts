/** A session's location, and a number by which its source finds one record. In JSONL, the byte at which that starts. */
export interface SourcePointer {
  transcript: string;
  offset: number;
}

export type TaskStatus = 'pending' | 'active' | 'done' | 'deleted';
export type FileChange = 'added' | 'updated' | 'deleted';
export type JobKind = 'command' | 'subagent' | 'cron' | 'wake-up';

export interface Replacement {
  before: string;
  after: string;
}

/** The hunks of a unified diff, or the texts that were replaced, whichever the agent records. */
export type Diff = string | Replacement[];

/** How the user's words reached the agent. */
export type Channel =
  | 'prompt'
  | 'mid-turn'
  /** The argument of a slash command, which `about` names. */
  | 'command'
  | 'goal'
  /** The text after /compact. */
  | 'focus'
  /** The reason given for refusing the tool call that `about` describes. */
  | 'refusal'
  /** The answer to the question in `about`. */
  | 'answer';

/** What happened in a session, in terms that hold for every agent. */
export type EventBody =
  | { type: 'user-words'; channel: Channel; text: string; about?: string }
  /** The user took a queued message back before the agent saw it. */
  | { type: 'withdrawn'; text: string }
  /** Text that a hook or a plugin put into the context. It is nobody's words, but may be one of our handoffs. */
  | { type: 'injected'; text: string }
  /** `final` says whether it ended the turn, where the transcript records that. */
  | { type: 'reply'; text: string; final?: boolean }
  | { type: 'question'; text: string }
  /** With what a shell or an editor was given. Its result, if one comes, is an event of its own. */
  | { type: 'tool-call'; command?: string; edit?: { path: string; lines: string } }
  | { type: 'turn-broken'; cause: 'interrupt' | 'error' }
  /** `outcome` is what the exit code says, and `directory` is where the shell was. */
  | {
      type: 'command';
      command: string;
      outcome: 'passed' | 'failed' | 'unknown';
      exitCode?: number;
      output: string;
      directory?: string;
    }
  /** A call to a tool of an MCP server, or to the web. */
  | { type: 'service-call'; name: string; input: string; failed: boolean; output: string }
  /** What a subagent found. */
  | { type: 'report'; from: string; text: string }
  /** A schedule, and not the user, has set the agent to work. */
  | { type: 'woken'; instructions: string }
  /** `lines` are the first that changed. `diff` has them all, for a reader who asks for long texts. */
  | { type: 'file-change'; path: string; change: FileChange; lines: string; diff?: Diff; memory?: boolean }
  /** With `isUnexplained`, the tool did not say that the reason is its own, and it may be what the user typed. */
  | { type: 'edit-failed'; path: string; reason: string; isUnexplained?: boolean }
  /** With `output` if only a passage was read, which is then what the agent was after. */
  | { type: 'file-read'; path: string; output: string }
  | { type: 'search'; pattern: string; output: string }
  /** The whole list, in place of the last one. */
  | { type: 'task-list'; tasks: { subject: string; status: TaskStatus }[] }
  /** A task made (with a subject) or changed. */
  | {
      type: 'task';
      key: string;
      created?: boolean;
      subject?: string;
      detail?: string;
      status?: TaskStatus;
    }
  | { type: 'job-start'; id: string; kind: JobKind; description: string; schedule?: string; outputFile?: string }
  | { type: 'job-end'; id: string; failed: boolean; summary?: string }
  | { type: 'plan'; text: string; approved: boolean; path?: string }
  | { type: 'goal-ended' }
  /** No `mode` means the agent's default. */
  | { type: 'mode'; mode?: string }
  | { type: 'skill'; name: string }
  /** What the agent loaded, and would load again after a compaction of its own. A plan's text is in the file `name`. */
  | { type: 'instructions'; kind: 'skill' | 'file' | 'plan'; name: string; text: string }
  | { type: 'usage'; tokens?: number; window?: number; model?: string; provider?: string; repliedAt?: number }
  /** `summary` is the agent's own, where it can be read. */
  | { type: 'compaction'; summary?: string }
  /** The user's own /clear, in the middle of a transcript. */
  | { type: 'clear' }
  /** The user went back to before the words recorded at offset `to` in the same transcript. */
  | { type: 'rewind'; to: number }
  /** What follows comes from the next session in a chain. */
  | { type: 'next-session' };

/** As an agent's source gives it: whole, and not yet redacted. */
export type RawEvent = EventBody & {
  source: SourcePointer;
  /** In milliseconds since the epoch. */
  at?: number;
  /** From a subagent's own transcript, or from a turn that was rewound. Only `at` says where it belongs. */
  isAside?: boolean;
  /** From a turn that was rewound, or was taken in another terminal. */
  isOffBranch?: boolean;
};
declare const isSafe: unique symbol;

/** Redacted, plain and cut to size. Only `openSession` makes one. */
export type SessionEvent = RawEvent & {
  [isSafe]: true;
  /** How much redaction has taken from a text that may hold one of our handoffs. */
  lostCharacters?: number;
};

export type EventOf<Type extends EventBody['type']> = Extract<SessionEvent, { type: Type }>;

/** A subagent's prompts and todos are its own, but it shares the working tree and the task board. */
export function concernsParent({ type }: EventBody): boolean {
  return type === 'file-change' || type === 'task';
}
