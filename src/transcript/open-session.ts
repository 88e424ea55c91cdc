// The one way in for a session: past here, its text has no secret and no control sequence, and is of a bounded size.

import { KnownSecrets } from '../secrets/known-secrets.ts';
import { redactionStamp } from '../secrets/own-rules.ts';
import { safeText } from '../secrets/redact.ts';
import { plainText } from '../text/plain-text.ts';
import type { EventBody, RawEvent, SessionEvent, SourcePointer } from './events.ts';
import { excerpt, outputExcerpt } from './excerpt.ts';
import { whyNoTranscript } from './jsonl/read-records.ts';
import type { Growth, ReadOptions, ReadProgress, SessionCursor, SessionSource } from './session-source.ts';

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
  instructions: { text: 20_000 },
  report: { text: 4000 },
  'tool-call': { command: 1000 },
  command: { command: 1000 },
  'job-start': { description: 1400 },
  'service-call': { input: LABEL },
  search: { pattern: LABEL },
  woken: { instructions: LABEL },
};

/** These hold no text of the session's, and a mask that happened to match one would break it. */
const KEYWORD_FIELDS = new Set(['type', 'source', 'channel', 'outcome', 'change', 'status', 'kind', 'cause']);

export interface OpenSession extends SessionCursor<SessionEvent> {
  readonly source: SessionSource;
  /** For text about this session that comes another way. */
  readonly secrets: KnownSecrets;
  /** The events in which a secret was first found. Whoever reads only a part of the session must read these too. */
  readonly learntAt: readonly SourcePointer[];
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
  const offBranch = options.otherBranches ?? (await source.otherBranches?.(location));
  return new RedactedSession(source, withBranches(await source.open(location, options), location, offBranch), options);
}

function withBranches(cursor: SessionCursor, location: string, offsets: readonly number[] = []): SessionCursor {
  const offBranch = new Set(offsets);
  const placed = (event: RawEvent): RawEvent =>
    offBranch.has(event.source.offset) && event.source.transcript === location
      ? { ...event, isOffBranch: true }
      : event;
  return { advance: (emit) => cursor.advance((event) => emit(placed(event))), progress: () => cursor.progress() };
}

/** For text of a session's that does not come through `openSession`. If it cannot be read, none are known. */
export async function learnSecrets(location: string, sources: readonly SessionSource[]): Promise<KnownSecrets> {
  const secrets = new KnownSecrets();
  await openSession(location, sources, { secrets, maySkim: true })
    .then((session) => session.advance(() => {}))
    .catch(() => {});
  return secrets;
}

class RedactedSession implements OpenSession {
  readonly source: SessionSource;
  readonly secrets: KnownSecrets;
  readonly learntAt: SourcePointer[] = [];
  readonly #cursor: SessionCursor;
  readonly #longestText: number;
  readonly #stamp = redactionStamp();
  #hasEmitted = false;

  constructor(source: SessionSource, cursor: SessionCursor, { secrets, longestText = 0 }: ReadOptions) {
    this.source = source;
    this.secrets = secrets ?? new KnownSecrets();
    this.#cursor = cursor;
    this.#longestText = longestText;
  }

  /** Events are held back to the end, since a later one may show that a word in an earlier one is a secret. */
  async advance(emit: (event: SessionEvent) => void): Promise<Growth> {
    if (this.#hasEmitted && redactionStamp() !== this.#stamp) return 'rewritten';
    const events: SessionEvent[] = [];
    let stale = 0;
    try {
      const growth = await this.#cursor.advance((raw) => {
        const known = this.secrets.count;
        events.push(this.#safeEvent(raw));
        if (this.secrets.count === known) return;
        stale = events.length;
        this.learntAt.push(raw.source);
      });
      // What has gone out may hold the new secret.
      return stale > 0 && this.#hasEmitted ? 'rewritten' : growth;
    } finally {
      // Also after a failure: the cursor will not give these again.
      for (const event of events.slice(0, stale)) changeTexts(event, (text) => this.secrets.maskIn(text));
      for (const event of events) emit(event);
      this.#hasEmitted ||= events.length > 0;
    }
  }

  progress(): ReadProgress {
    const { labels, ...progress } = this.#cursor.progress();
    const { title, branch, activeAt, promptKeys } = labels;
    const safe = (text?: string): string | undefined => text && this.secrets.maskIn(safeText(text));
    return { ...progress, labels: { title: safe(title), branch: safe(branch), activeAt, promptKeys } };
  }

  /** In place: nobody else holds a raw event. */
  #safeEvent(raw: RawEvent): SessionEvent {
    const event = raw as SessionEvent;
    const longest = this.#longestText;
    if (!longest && 'diff' in event) event.diff = undefined;
    const limits = LIMITS[event.type] ?? {};
    changeTexts(event, (text, name) => {
      if (longest > 0) return excerpt(text, Math.max(longest, limits[name] ?? 0), this.secrets);
      return name === 'output' ? outputExcerpt(text, this.secrets) : excerpt(text, limits[name] ?? OTHER, this.secrets);
    });
    return event;
  }
}

function changeTexts(event: SessionEvent, change: (text: string, name: string) => string): void {
  const carried = (): number =>
    event.type === 'injected' || event.type === 'user-words' ? plainText(event.text).length : 0;
  const before = carried();
  changeStrings(event, change);
  const lost = before - carried();
  if (lost > 0) event.lostCharacters = (event.lostCharacters ?? 0) + lost;
}

/** Every string at any depth, so that a field which is added later cannot be forgotten. */
function changeStrings(holder: object, change: (text: string, name: string) => string): void {
  const fields = holder as Record<string, unknown>;
  for (const name in fields) {
    const value = fields[name];
    if (KEYWORD_FIELDS.has(name) || !value) continue;
    if (typeof value === 'object') changeStrings(value, change);
    else if (typeof value === 'string') fields[name] = change(value, name);
  }
}
