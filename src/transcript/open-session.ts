// The one way in for a session: past here, its text has no secret and no control sequence, and is of a bounded size.
import { plainText } from '../text/plain-text.ts';
import { safeText } from '../text/redact.ts';
import type { EventBody, RawEvent, SessionEvent } from './events.ts';
import { excerpt, outputExcerpt } from './excerpt.ts';
import { whyNoTranscript } from './jsonl/read-records.ts';
import type { ReadOptions, ReadProgress, SessionCursor, SessionSource } from './session-source.ts';

/** Far more than any budget: it may hold one of our handoffs, which must be seen whole. */
const CARRIER = 2_000_000;
const LABEL = 400;
const OTHER = 2400;

/** How many characters each text keeps. A session's events stay in memory, so these bound it. */
const LIMITS: { [Type in EventBody['type']]?: Record<string, number> } = {
  'user-words': { text: CARRIER },
  withdrawn: { text: CARRIER },
  injected: { text: CARRIER },
  compaction: { summary: CARRIER },
  reply: { text: 12_000 },
  plan: { text: 20_000 },
  report: { text: 4000 },
  'tool-call': { command: 1000 },
  command: { command: 1000 },
  'job-start': { description: 1400 },
  'service-call': { input: LABEL },
  search: { pattern: LABEL },
  woken: { instructions: LABEL },
};

export interface OpenSession extends SessionCursor<SessionEvent> {
  source: SessionSource;
}

/** Throws a `Failure` that says what is there instead, or the file system's error. */
export async function sourceOf(location: string, sources: readonly SessionSource[]): Promise<SessionSource> {
  for (const source of sources) if (await source.owns(location).catch(() => false)) return source;
  throw await whyNoTranscript(location, sources.map(({ displayName }) => displayName).join(' or '));
}

export async function openSession(
  location: string,
  sources: readonly SessionSource[],
  options: ReadOptions = {},
): Promise<OpenSession> {
  const source = await sourceOf(location, sources);
  const cursor = await source.open(location, options);
  return {
    source,
    advance: (emit) => cursor.advance((event) => emit(safeEvent(event, options))),
    progress: () => safeProgress(cursor.progress()),
  };
}

/** In place: nobody else holds a raw event. */
function safeEvent(raw: RawEvent, { longestText }: ReadOptions): SessionEvent {
  const event = raw as SessionEvent;
  const before = raw.type === 'injected' || raw.type === 'user-words' ? plainText(raw.text).length : 0;
  makeSafe(event, LIMITS[event.type], longestText);
  if ('text' in event && event.text.length < before) event.lostCharacters = before - event.text.length;
  return event;
}

/** Every string at any depth, so that a field which is added later cannot be forgotten. */
function makeSafe(holder: object, limits: Record<string, number> = {}, longest = 0): void {
  const fields = holder as Record<string, unknown>;
  for (const name in fields) {
    const value = fields[name];
    if (name === 'type' || name === 'source' || !value) continue;
    if (typeof value === 'object') makeSafe(value, {}, longest);
    else if (typeof value !== 'string') continue;
    else if (longest > 0) fields[name] = excerpt(value, Math.max(longest, limits[name] ?? 0));
    else fields[name] = name === 'output' ? outputExcerpt(value) : excerpt(value, limits[name] ?? OTHER);
  }
}

function safeProgress({ labels, ...progress }: ReadProgress): ReadProgress {
  const { title, branch, activeAt, promptKeys } = labels;
  return {
    ...progress,
    labels: { title: title && safeText(title), branch: branch && safeText(branch), activeAt, promptKeys },
  };
}
