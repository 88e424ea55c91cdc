import { isDeepStrictEqual } from 'node:util';
import { numberIn, objectIn, stringIn } from '../../../platform/json.ts';
import { counted } from '../../../text/wording.ts';
import { concernsParent, type RawEvent } from '../../../transcript/events.ts';
import type { Growth, ReadProgress, SessionCursor, Stretch } from '../../../transcript/session-source.ts';
import { completedAt, isUnderWay, type Preceding, readMessage } from './messages.ts';
import { locationOf, type SessionPlace } from './places.ts';
import { inSession, type Message, type MessageRow, OFFSETS_PER_MESSAGE, type StoredSession, titleOf } from './rows.ts';

/** The messages that can no longer change, but by being deleted: those before the model's latest. */
interface Settled {
  ids: string[];
  preceding: Preceding;
  promptKeys: string[];
  unreadable: number;
}

interface Reading {
  settled: Settled;
  /** Of the messages that have settled since the last reading, and then of the rest. */
  events: RawEvent[];
  settledEvents: number;
  /** How many of them nothing can yet come before. */
  sureEvents: number;
  progress: ReadProgress;
}

/**
 * Follows rows that change in place. The messages that have not settled are read again each time, and only what their
 * events have gained at the end is given out. Any other change is a rewrite, so it always agrees with a fresh reading.
 */
export class MessageCursor implements SessionCursor {
  readonly #place: SessionPlace;
  readonly #only?: readonly Stretch[];
  #settled: Settled = { ids: [], preceding: {}, promptKeys: [], unreadable: 0 };
  /** The events that have gone out beyond the settled messages'. Nothing before the first reading. */
  #given?: RawEvent[];
  #progress: ReadProgress = { labels: {}, ancestors: [], records: 0, hasSkimmed: false, notices: [] };

  constructor(place: SessionPlace, only?: readonly Stretch[]) {
    this.#place = place;
    this.#only = only;
  }

  progress(): ReadProgress {
    return this.#progress;
  }

  async advance(emit: (event: RawEvent) => void): Promise<Growth> {
    const given = this.#given;
    const reading = inSession(locationOf(this.#place), (session) => this.#read(session));
    if (!reading) return given ? 'rewritten' : 'none';
    const { events, settledEvents, sureEvents, progress } = reading;
    if (given && !isDeepStrictEqual(given, events.slice(0, given.length))) return 'rewritten';

    // A first reading may be the only one, of a session that was killed in mid-step.
    const end = given ? Math.max(sureEvents, given.length) : events.length;
    const news = events.slice(given?.length, end);
    const isRenamed = progress.labels.title !== this.#progress.labels.title;
    this.#settled = reading.settled;
    this.#progress = progress;
    // Whoever takes an event redacts it in place.
    this.#given = structuredClone(events.slice(settledEvents, end));
    for (const event of news) emit(event);
    return news.length > 0 || isRenamed ? 'grew' : 'none';
  }

  /** Nothing if the session, or a message that had settled, is gone. */
  #read(session: StoredSession): Reading | undefined {
    const row = session.row();
    const rows = session.messageRows();
    if (!row || this.#settled.ids.some((id, index) => rows[index]?.id !== id)) return undefined;

    const latest = rows.findLastIndex(({ id }) => session.info(id).role === 'assistant');
    const state = structuredClone(this.#settled);
    const events: RawEvent[] = [];
    let sureEvents: number | undefined;
    const take = (messageRow: MessageRow, mayChange: boolean): void => {
      const message = this.#fetch(session, messageRow);
      const read = this.#eventsOf(session, message, state.preceding, row.directory);
      if (mayChange && message.info.role === 'assistant' && completedAt(message) === undefined) {
        // Tools run side by side, so the results of later ones wait for that of the first that is still running.
        const running = message.parts.findIndex(isUnderWay);
        const last = running < 0 ? Infinity : message.offset + running;
        const unsure = read.findIndex(({ source }) => source.offset > last);
        sureEvents = events.length + (unsure < 0 ? read.length : unsure);
      }
      events.push(...read);
      state.ids.push(message.id);
      if (read.some(({ type }) => type === 'user-words')) state.promptKeys.push(String(message.createdAt));
      if (!message.info.role || message.parts.some(({ type }) => !type)) state.unreadable++;
    };

    for (const each of rows.slice(state.ids.length, Math.max(latest, 0))) take(each, false);
    const [settled, settledEvents] = [structuredClone(state), events.length];
    for (const each of rows.slice(state.ids.length)) take(each, true);

    const last = rows.at(-1);
    const activeAt = last && new Date(completedAt(session.message(last)) ?? last.createdAt).toISOString();
    const progress: ReadProgress = {
      ...{ sessionId: session.id, directory: row.directory, ancestors: [], records: rows.length, hasSkimmed: false },
      labels: { title: titleOf(row), activeAt, promptKeys: state.promptKeys },
      notices:
        state.unreadable > 0 ? [`${counted(state.unreadable, 'message')} of this session could not be read.`] : [],
    };
    return { settled, events, settledEvents, sureEvents: sureEvents ?? events.length, progress };
  }

  #isWanted(start: number, end = start + 1): boolean {
    return this.#only?.some(({ from, to = Infinity }) => from < end && start < to) ?? true;
  }

  #fetch(session: StoredSession, row: MessageRow): Message {
    if (this.#isWanted(row.offset, row.offset + OFFSETS_PER_MESSAGE)) return session.message(row);
    return { ...row, info: session.info(row.id), parts: [] };
  }

  #eventsOf(session: StoredSession, message: Message, preceding: Preceding, directory: string): RawEvent[] {
    const transcript = locationOf({ ...this.#place, id: session.id });
    const own = readMessage(message, preceding, directory).map(({ event, part }): RawEvent => {
      const offset = message.offset + Math.min(part, OFFSETS_PER_MESSAGE - 1);
      return { ...event, source: { transcript, offset }, at: message.createdAt };
    });
    if (this.#only) return own.filter(({ source }) => this.#isWanted(source.offset));
    const hasEnded = message.info.role === 'user' || completedAt(message) !== undefined;
    return hasEnded ? [...own, ...this.#subagentWork(session, message, own, directory)] : own;
  }

  /** What the subagents that ended in this message did to the working tree. */
  #subagentWork(session: StoredSession, { parts }: Message, own: RawEvent[], directory: string): RawEvent[] {
    const runs = [
      ...parts.flatMap(({ tool, state }) => {
        const { metadata, time } = objectIn(state);
        const { sessionId, background } = objectIn(metadata);
        const { start, end } = objectIn(time);
        // One subagent can be called on again, and each call has the messages of its own time.
        return tool === 'task' && !background
          ? [{ id: stringIn(sessionId), from: numberIn(start), to: numberIn(end) }]
          : [];
      }),
      ...own.flatMap((event) => (event.type === 'job-end' ? [{ id: event.id, from: undefined, to: undefined }] : [])),
    ];
    return runs.flatMap(({ id, from = 0, to = Infinity }) => {
      const subagent = session.another(id);
      const parentId = subagent.row()?.parentId;
      // A fork's subagents are those of the session that it copied. Further down, each is its caller's own.
      if (session.id === this.#place.id ? !parentId : parentId !== session.id) return [];
      return subagent
        .messageRows()
        .filter(({ createdAt }) => from <= createdAt && createdAt <= to)
        .flatMap((row) => this.#eventsOf(subagent, subagent.message(row), {}, directory))
        .filter(concernsParent)
        .map((event) => ({ ...event, isAside: true }));
    });
  }
}
