import { basename } from 'node:path';
import { LRUCache } from 'lru-cache';
import { Failure } from '../../platform/failure.ts';
import type { HandoffOptions } from '../../settings/handoff-options.ts';
import type { SourcePointer } from '../../transcript/events.ts';
import { whereNow } from '../../transcript/find-session.ts';
import type { Entry } from '../entry.ts';
import { passagesOfTurns } from '../passages.ts';
import { isSameProject } from '../projects.ts';
import { type Found, surestOf } from '../query/excerpt.ts';
import type { Query } from '../query/parse-query.ts';
import { admits, PassageScanner } from '../query/passage-scanner.ts';
import type { Digest } from '../record/digests.ts';
import { Exclusions } from '../record/exclusions.ts';
import { placeIn, turnsIn } from '../record/turn-record.ts';
import { locate } from './locate.ts';
import { RecordedTurns } from './recorded-turns.ts';
import type { ConversationAddress, Excerpt, Match, Outline, Place, Turn } from './turns.ts';

/** One session of a conversation, and the turns that it gives. */
interface Part {
  session: RecordedTurns;
  from: number;
  to: number;
}

/** Looking for a session takes a listing of all of them. A rewind and a new prompt take longer than this. */
const RELOCATE_AFTER_MS = 5000;

/** From key to key, a query is put to the same session. */
const scanners = new LRUCache<Digest, { to: number; scanner: PassageScanner }>({
  maxSize: 8_000_000,
  sizeCalculation: ({ scanner }) => scanner.characters + 1,
});

/** A session, with those that it continues: the turns that its handoff's log can name. */
export class OpenConversation {
  readonly #address: ConversationAddress;
  readonly #options: HandoffOptions;
  /** Oldest first. A session's first turn is the last of the one before, which was under way when that ended. */
  #parts: Part[] = [];
  /** Both by the address that each was asked for by. */
  readonly #sessions = new Map<string, RecordedTurns>();
  readonly #locatedAt = new Map<string, number>();

  static async open(address: ConversationAddress, options: HandoffOptions): Promise<OpenConversation> {
    const conversation = new OpenConversation(address, options);
    await conversation.catchUp();
    return conversation;
  }

  private constructor({ id, path }: ConversationAddress, options: HandoffOptions) {
    this.#address = { id, path };
    this.#options = options;
  }

  /** Oldest first, ending with the session that was asked for. */
  get entries(): Entry[] {
    return this.#parts.map(({ session }) => session.entry);
  }

  get entry(): Entry {
    return this.entries.at(-1) as Entry;
  }

  get outline(): Outline {
    const { id: sessionId, agent, title, directory } = this.entry;
    const [{ from, session }] = this.#parts as [Part];
    const [opening] = turnsIn(session.digest.record, from, from);
    const first = opening?.steps.length ? from : from + 1;
    const notices = [
      ...(from > 0 ? [`Nothing is kept of what came before turn ${first}.`] : []),
      ...this.#parts.flatMap((part) => noticeOf(part.session) ?? []),
    ];
    return { sessionId, agent, title, directory, first, last: this.#parts.at(-1)?.to ?? 0, notices };
  }

  async catchUp(): Promise<void> {
    const exclusions = new Exclusions();
    const own = await this.#session(this.#address);
    if (exclusions.forgotten.has(own.entry.id)) throw new Failure(`Session ${own.entry.id} has been forgotten.`);
    const parts: Part[] = [];
    for (let session: RecordedTurns | undefined = own; session; session = await this.#before(session)) {
      const { turns } = session.digest.record;
      // It may have been resumed since, and gone another way.
      const to = Math.min(turns.at(-1) ?? 0, parts[0]?.from ?? Infinity);
      const isKnown = parts.some((part) => part.session === session);
      if (session !== own && (isKnown || exclusions.cover(session.entry))) break;
      parts.unshift({ session, from: Math.min(turns[0] ?? 0, to), to });
    }
    this.#parts = parts;
  }

  /** Whole, as far as there are transcripts. */
  async read(from: number, to: number): Promise<Turn[]> {
    const turns: Turn[] = [];
    for (const part of this.#parts) {
      for (const { number, steps } of await part.session.read(Math.max(from, part.from), Math.min(to, part.to))) {
        const last = turns.at(-1);
        if (last?.number === number) last.steps = last.steps.concat(steps);
        else if (steps.length > 0) turns.push({ number, steps, sessionId: part.session.digest.entry.id });
      }
    }
    return turns;
  }

  placeOf(pointer: SourcePointer): Place | undefined {
    for (const part of this.#parts) {
      const { record, entry } = part.session.digest;
      // An agent may have moved the transcript since the pointer was made.
      const transcript = basename(pointer.transcript) === basename(entry.path) ? entry.path : pointer.transcript;
      const place = placeIn(record, { ...pointer, transcript });
      if (place && place.turn <= part.to) return this.#inConversation(place, part);
    }
    return undefined;
  }

  /** The best first; of two alike, the later. */
  passages(query: Query, limit: number): Found<Excerpt & Match>[] {
    const found = this.#parts.toReversed().flatMap((part) => {
      const found = admits(query, part.session.entry) ? scannerOf(part).scan(query, limit) : [];
      return found.map((each) => this.#inConversation(each, part));
    });
    return surestOf(found.sort((a, b) => b.score - a.score)).slice(0, limit);
  }

  /** In a turn that began in an earlier session, that session's steps come first. */
  #inConversation<Placed extends Place>(place: Placed, part: Part): Placed {
    const earlier = this.#parts.slice(0, this.#parts.indexOf(part)).filter(({ to }) => to === place.turn);
    const begun = earlier.flatMap(({ session }) => [...turnsIn(session.digest.record, place.turn, place.turn)]);
    return { ...place, step: begun.reduce((sum, { steps }) => sum + steps.length, place.step) };
  }

  /** A handoff can come from anywhere, but a conversation does not run on from another project. */
  async #before(session: RecordedTurns): Promise<RecordedTurns | undefined> {
    const { path, id } = session.digest.continues ?? {};
    const { source } = session.located.transcript ?? {};
    const now = path && source ? await whereNow(source, path) : path;
    const cleared = now ? await this.#session({ path: now }).catch(() => undefined) : undefined;
    if (cleared || !id) return cleared;
    const giver = await this.#session({ id }).catch(() => undefined);
    return isSameProject(giver?.entry.project, session.entry.project) ? giver : undefined;
  }

  async #session(address: ConversationAddress): Promise<RecordedTurns> {
    const name = JSON.stringify(address);
    let session = this.#sessions.get(name);
    const { source, file } = session?.located.transcript ?? {};
    // A session that is known by its id alone may have gone on in another file.
    const mayHaveMoved = !address.path && Date.now() - (this.#locatedAt.get(name) ?? 0) > RELOCATE_AFTER_MS;
    if (!session || mayHaveMoved || !(file && source?.measure(file.location))) {
      const located = await locate(address);
      if (!session || located.transcript?.file.location !== file?.location)
        session = new RecordedTurns(located, this.#options);
      this.#locatedAt.set(name, Date.now());
    }
    await session.catchUp();
    this.#sessions.set(name, session);
    return session;
  }
}

function scannerOf({ session: { digest }, from, to }: Part): PassageScanner {
  const known = scanners.get(digest);
  if (known?.to === to) return known.scanner;
  const passages = passagesOfTurns(turnsIn(digest.record, from, to), { withFiles: true });
  const scanner = new PassageScanner(digest.entry.id, passages);
  scanners.set(digest, { to, scanner });
  return scanner;
}

function noticeOf({ hasTranscript, digest }: RecordedTurns): string | undefined {
  if (hasTranscript) return undefined;
  const gone = `The transcript of session ${digest.entry.id} is gone. This is from its digest`;
  return digest.isFromPassages
    ? `${gone}, an old one: long outputs are shortened, most are missing, and a turn's number may be off.`
    : `${gone}, where long outputs are shortened.`;
}
