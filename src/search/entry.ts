export const ENTRY_KINDS = ['session', 'handoff', 'bundle', 'memory'] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

export interface EntryProject {
  /** As in memory: its remote, or without one its directory. */
  id: string;
  name: string;
  /** The top of its main working tree. */
  directory: string;
}

/** One thing that can be found. Plain data, and redacted. */
export interface Entry {
  kind: EntryKind;
  /** A session's id. Anything else is known by its path. */
  id: string;
  /** An agent's id; empty if a file does not say. */
  agent: string;
  /** The session that it is, or that it was written from. */
  sessionId?: string;
  path: string;
  /** Empty if a file does not say. */
  directory: string;
  /** The repository that the directory is a worktree of, or lies in. Outside git, the directory itself. */
  project?: EntryProject;
  title: string;
  branch?: string;
  /** In milliseconds since the epoch. */
  updatedAt: number;
  /** Stands in for a snippet when the title says all that was asked. */
  lead: string;
  /** A hash of each prompt in turn. A session that was resumed into a new file has the start of that one's trail. */
  trail?: string;
}

/** Enough of an entry to tell whether the user has excluded it. */
export type Identity = Pick<Entry, 'kind' | 'id' | 'sessionId' | 'directory' | 'project'>;

/** The characters of a trail for each prompt: enough that no two of one person's sessions share a first prompt's by chance. */
export const TRAIL_STEP = 8;

export const VOICES = ['user', 'agent', 'command', 'error', 'file', 'note', 'output'] as const;
export type Voice = (typeof VOICES)[number];

export interface Passage {
  voice: Voice;
  text: string;
  /** Where it stands in its conversation, if it still does. */
  place?: { turn: number; step: number; part: 'head' | 'text' };
}

export interface Document {
  entry: Entry;
  passages: Passage[];
}

/** Somewhere that a document can be read from. */
export interface Source {
  key: string;
  /** Changes whenever the document may have. */
  stamp: string;
  modifiedAt: number;
  /** Nothing, if there is nothing in it to find. Throws if it cannot be read. */
  read(): Promise<Document | undefined>;
}
