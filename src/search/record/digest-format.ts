import * as v from 'valibot';
import { StoredItem } from '../../handoff/edits/stored-item.ts';
import type { Handoff } from '../../handoff/model.ts';
import type { SourcePointer } from '../../transcript/events.ts';
import type { Entry } from '../entry.ts';
import type { ConversationAddress } from '../reading/turns.ts';
import type { TurnRecord } from './turn-record.ts';

export const FORMAT_VERSION = 2;
export const IS_NEWER = 'it was written by a newer handoff-tui';

export interface Digest {
  /** The transcript that it was made from, as the indexer lists it. */
  stamp: string;
  /** The state of all that its turns depend on. */
  basis: string;
  /** The rules by which it was redacted. */
  redaction: string;
  /** The records from which its secrets are known. */
  learntAt: SourcePointer[];
  entry: Entry;
  /** As the transcript alone gives it: without the user's marks, which are in the journal. */
  handoff: Handoff;
  activity: number;
  /** The files that the session and its subagents changed. */
  files: string[];
  /** The session that has the turns before its first. */
  continues?: ConversationAddress;
  /** It was made of a digest of version 1, which kept passages and no turns. */
  isFromPassages?: boolean;
  record: TurnRecord;
}

const [text, number] = [v.string(), v.number()];

export const SHARED_FIELDS = {
  stamp: text,
  entry: v.object({
    ...{ kind: v.literal('session'), id: text, agent: text, sessionId: text, path: text, directory: text },
    ...{ title: text, branch: v.optional(text), updatedAt: number, lead: text, trail: v.optional(text) },
    project: v.optional(v.object({ id: text, name: text, directory: text })),
  }),
  handoff: v.looseObject({
    origin: v.looseObject({ machine: text, agent: text, sessionId: text, directory: text, transcript: text }),
    items: v.array(StoredItem),
  }),
  activity: number,
};

export const Preface = v.pipe(
  text,
  v.parseJson(),
  v.object({ version: v.literal(FORMAT_VERSION, IS_NEWER), headSize: number }),
);

export const Head = v.pipe(
  text,
  v.parseJson(),
  v.object({
    ...SHARED_FIELDS,
    basis: text,
    redaction: text,
    learntAt: v.array(v.object({ transcript: text, offset: number })),
    files: v.array(text),
    continues: v.optional(v.object({ id: v.optional(text), path: v.optional(text) })),
    isFromPassages: v.optional(v.boolean()),
    record: v.object({
      ...{ turns: v.array(number), undone: v.array(number), withdrawn: v.array(number) },
      blocks: v.array(
        v.object({ exchanges: number, size: number, offsets: v.record(text, v.tuple([number, number])) }),
      ),
    }),
  }),
);
