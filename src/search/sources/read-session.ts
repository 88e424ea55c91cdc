import pLimit from 'p-limit';
import { agentCalled } from '../../agents/registry.ts';
import { orUndefined } from '../../platform/failure.ts';
import { redactionStamp } from '../../secrets/own-rules.ts';
import type { HandoffOptions } from '../../settings/handoff-options.ts';
import type { SessionInfo } from '../../transcript/session-source.ts';
import type { Document } from '../entry.ts';
import { passagesOfTurns, passageText, withinLimit } from '../passages.ts';
import { projectOf } from '../projects.ts';
import { Digester, stampOf } from '../record/digester.ts';
import { type Digest, peekDigest, readDigest, sessionKey, writeDigest } from '../record/digests.ts';
import { Exclusions } from '../record/exclusions.ts';
import { turnsIn } from '../record/turn-record.ts';

/** Plain data, so that it can be read on another thread. */
export interface ListedSession {
  agent: string;
  file: SessionInfo;
  options: HandoffOptions;
}

export type SessionReader = (session: ListedSession) => Promise<Document | undefined>;

/** A session's events are all in memory while it is read, so a thread reads two at most, however many it is given. */
const inTurn = pLimit(2);

/** From the session's digest if that is up to date. Otherwise from its transcript, and the digest is made anew. */
export const readSession: SessionReader = async ({ agent, file, options }) => {
  const key = sessionKey({ agent, id: file.id });
  const kept = peekDigest(key);
  const current =
    kept?.stamp === stampOf(file) && kept.redaction === redactionStamp() && orUndefined(() => documentIn(kept));
  if (current) return current;
  const source = await agentCalled(agent).loadSource();
  if ((await source.describe(file.location)).kind === 'side') return undefined;
  const made = await inTurn(() => new Digester({ source, file }, options).digest(kept?.entry)).catch(
    (error: unknown) => {
      // A transcript that has been damaged does not take with it what we had read of it.
      if (!kept) throw error;
    },
  );
  if (!made) return kept && documentIn(readDigest(key));
  if (!new Exclusions().cover(made.entry)) await writeDigest(made);
  return documentIn(made);
};

export function documentIn({ entry, record, files }: Digest): Document {
  const said = withinLimit(passagesOfTurns(turnsIn(record), { withFiles: false }));
  return {
    entry: { ...entry, project: projectOf(entry.directory, entry.project) },
    passages: [...said, ...files.map((path) => ({ voice: 'file' as const, text: passageText(path) }))],
  };
}
