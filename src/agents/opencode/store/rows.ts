// A session as OpenCode stores it: a row, its messages, and their parts.
import { Failure } from '../../../platform/failure.ts';
import { type JsonObject, objectIn, parseObject } from '../../../platform/json.ts';
import { inDatabase, type Query } from './database.ts';
import { placeAt } from './places.ts';

/** A message has this many offsets for its parts. */
export const OFFSETS_PER_MESSAGE = 1000;
const UNNAMED = /^(?:New|Child) session - \d{4}-/;

export interface SessionRow {
  directory: string;
  title: string;
  parentId: string | null;
  createdAt: number;
  /** These two are JSON. */
  revert: string | null;
  permission: string | null;
}

export interface MessageRow {
  id: string;
  createdAt: number;
  /** Made from its time, so that a message which takes the place of an undone one never has that one's. */
  offset: number;
}

/** A row that does not parse is empty. */
export interface Message extends MessageRow {
  info: JsonObject;
  parts: JsonObject[];
}

export function titleOf({ title }: Pick<SessionRow, 'title'>): string | undefined {
  return UNNAMED.test(title) ? undefined : title;
}

export function inSession<Result>(location: string, work: (session: StoredSession) => Result): Result {
  const place = placeAt(location);
  if (!place) throw new Failure(`${location} names no session of OpenCode's.`);
  return inDatabase(place.database, (query) => work(new StoredSession(query, place.id)));
}

export class StoredSession {
  readonly id: string;
  readonly #query: Query;

  constructor(query: Query, id: string) {
    this.id = id;
    this.#query = query;
  }

  /** Of the same database, at the same moment. */
  another(id: string): StoredSession {
    return new StoredSession(this.#query, id);
  }

  /** Nothing if it has been deleted. */
  row(): SessionRow | undefined {
    return this.#query<SessionRow>(
      `SELECT directory, title, parent_id AS parentId, time_created AS createdAt, revert, permission
       FROM session WHERE id = ?`,
      this.id,
    )[0];
  }

  /** In order. /undo takes back the files with the messages, which stay in the table until the next prompt. */
  messageRows(): MessageRow[] {
    const rows = this.#query<MessageRow>(
      'SELECT id, time_created AS createdAt FROM message WHERE session_id = ? ORDER BY time_created, id',
      this.id,
    );
    let next = 0;
    for (const row of rows) {
      row.offset = Math.max(next, row.createdAt * OFFSETS_PER_MESSAGE);
      next = row.offset + OFFSETS_PER_MESSAGE;
    }
    const { messageID, partID } = objectIn(parseObject(this.row()?.revert ?? ''));
    const undone = rows.findIndex(({ id }) => id === messageID);
    return undone < 0 ? rows : rows.slice(0, partID ? undone + 1 : undone);
  }

  info(messageId: string): JsonObject {
    return this.#objects('SELECT data FROM message WHERE id = ?', messageId)[0] ?? {};
  }

  message(row: MessageRow): Message {
    const parts = this.#objects('SELECT data FROM part WHERE message_id = ? ORDER BY id', row.id);
    return { ...row, info: this.info(row.id), parts };
  }

  /** From the last that matches to the end; or all of them. */
  messagesFromLast(matches: (message: Message) => boolean): Message[] {
    const messages: Message[] = [];
    for (const row of this.messageRows().reverse()) {
      const message = this.message(row);
      messages.push(message);
      if (matches(message)) break;
    }
    return messages.reverse();
  }

  /** A fork records no origin, but its copied messages keep their times. */
  forkOf(): string | undefined {
    return this.#query<{ id: string }>(
      `WITH opening AS (SELECT min(time_created) AS at FROM message WHERE session_id = ?1)
       SELECT other.id FROM opening CROSS JOIN session AS own CROSS JOIN session AS other
       WHERE own.id = ?1 AND opening.at < own.time_created AND other.time_created < own.time_created
         AND EXISTS (SELECT 1 FROM message WHERE session_id = other.id AND time_created = opening.at)
       ORDER BY other.time_created LIMIT 1`,
      this.id,
    )[0]?.id;
  }

  measure(): { size: number; modifiedAt: number } | undefined {
    const [{ size, modifiedAt } = { size: 0, modifiedAt: 0 }] = this.#query<{ size: number; modifiedAt: number }>(
      `SELECT total(size) AS size, max(time_updated) AS modifiedAt FROM (
         SELECT 0 AS size, time_updated FROM session WHERE id = ?1
         UNION ALL SELECT octet_length(data), time_updated FROM message WHERE session_id = ?1
         UNION ALL SELECT octet_length(data), time_updated FROM part WHERE session_id = ?1)`,
      this.id,
    );
    return size > 0 ? { size, modifiedAt } : undefined;
  }

  holds(text: string): boolean {
    const sql = 'SELECT 1 FROM part WHERE session_id = ?1 AND (message_id = ?2 OR instr(data, ?2)) LIMIT 1';
    return this.#query(sql, this.id, text).length > 0;
  }

  /** The number of the last change that OpenCode has logged for it. */
  lastChange(): number {
    return this.#query<{ seq: number }>('SELECT seq FROM event_sequence WHERE aggregate_id = ?', this.id)[0]?.seq ?? -1;
  }

  #objects(sql: string, id: string): JsonObject[] {
    return this.#query<{ data: string }>(sql, id).map(({ data }) => parseObject(data) ?? {});
  }
}
