import { loadSources } from '../../agents/registry.ts';
import { HandoffTracker } from '../../handoff/tracker.ts';
import { Failure } from '../../platform/failure.ts';
import { DEFAULT_HANDOFF_OPTIONS } from '../../settings/handoff-options.ts';
import { someOf } from '../../text/wording.ts';
import { sourceOf } from '../../transcript/open-session.ts';
import type { SessionSource } from '../../transcript/session-source.ts';
import { unreadable } from '../../transcript/unreadable.ts';
import type { Transcript } from '../record/digester.ts';
import { digestKeys, peekDigest, sessionKey } from '../record/digests.ts';
import type { ConversationAddress } from './turns.ts';

/** A shorter start of an id is more likely a slip. */
const SHORTEST_PREFIX = 4;

export interface Located {
  /** Of its digest, if it has one. */
  key: string;
  transcript?: Transcript;
}

export class UnknownSession extends Failure {
  constructor(id: string) {
    super(`There is no session "${id}". \`handoff-tui search\` prints the id of each match.`);
  }
}

/** The path is tried first, and then the id, since a transcript may have been moved or deleted. */
export async function locate({ id, path }: ConversationAddress): Promise<Located> {
  const sources = await loadSources();
  let trouble: Failure | undefined;
  if (path) {
    try {
      return await byPath(path, id, sources);
    } catch (error) {
      trouble = unreadable(path, error);
    }
  }
  const located = id ? await byId(id, sources) : undefined;
  if (located) return located;
  throw trouble ?? (id === undefined ? new Failure('No conversation has begun there yet.') : new UnknownSession(id));
}

async function byPath(location: string, id: string | undefined, sources: SessionSource[]): Promise<Located> {
  const source = await sourceOf(location, sources);
  const modifiedAt = source.measure(location)?.modifiedAt ?? 0;
  const listed = id ? undefined : (await source.list(process.env)).find((file) => file.location === location);
  return locatedAt({
    source,
    file: listed ?? { id: id || (await recordedId(location, source)), location, modifiedAt },
  });
}

/** Only the records of a file outside the agent's store say whose it is. */
async function recordedId(transcript: string, source: SessionSource): Promise<string> {
  const tracker = new HandoffTracker({ transcript, sources: [source], options: DEFAULT_HANDOFF_OPTIONS });
  await tracker.catchUp();
  return tracker.sessionId;
}

async function byId(id: string, sources: SessionSource[]): Promise<Located | undefined> {
  const begins = (whole: string): boolean => whole === id || (id.length >= SHORTEST_PREFIX && whole.startsWith(id));
  const found = new Map<string, Located>();
  for (const source of sources) {
    for (const file of (await source.list(process.env)).filter((each) => begins(each.id))) {
      const isReadable = await source.owns(file.location).catch(() => false);
      if (isReadable && !found.has(file.id)) found.set(file.id, locatedAt({ source, file }));
    }
  }
  if (found.has(id)) return found.get(id);
  const wanted = sources.map(({ agent }) => sessionKey({ agent, id }));
  for (const key of (await digestKeys()).filter((each) => wanted.some((start) => each.startsWith(start)))) {
    // One that is damaged is left for the reader, which says so.
    const whole = peekDigest(key)?.entry.id ?? (wanted.includes(key) ? id : '');
    if (begins(whole) && !found.has(whole)) found.set(whole, { key });
  }
  if (found.has(id) || found.size <= 1) return found.get(id) ?? [...found.values()][0];
  throw new Failure(`Several sessions begin with "${id}": ${someOf([...found.keys()])}. Give more of the id.`);
}

function locatedAt(transcript: Transcript): Located {
  return { key: sessionKey({ agent: transcript.source.agent, id: transcript.file.id }), transcript };
}
