// Sessions of plain talk in the stores of OpenCode, pi and Gemini CLI.
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { Author } from '../transcripts/author.ts';

const MESSAGES = 40;
const REPLY_CHARACTERS = 2000;
const START = Date.UTC(2026, 0, 5);

interface Talk {
  id: string;
  messages: { id: string; isUsers: boolean; text: string; at: number; timestamp: string }[];
}

function talks(count: number, author: Author): Talk[] {
  return Array.from({ length: count }, (_, number) => ({
    id: randomUUID(),
    messages: Array.from({ length: MESSAGES }, (_, index) => {
      const [isUsers, at] = [index % 2 === 0, START + (number * MESSAGES + index) * 1000];
      const text = isUsers ? author.request() : author.prose(REPLY_CHARACTERS);
      return { id: `msg_${at}`, isUsers, text, at, timestamp: new Date(at).toISOString() };
    }),
  }));
}

function writeLines(folder: string, name: string, records: object[]): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), records.map((record) => `${JSON.stringify(record)}\n`).join(''));
}

function writePi(home: string, cwd: string, { id, messages }: Talk): void {
  writeLines(join(home, '.pi/agent/sessions/--shop--'), `2026-01-05T00-00-00-000Z_${id}.jsonl`, [
    { type: 'session', version: 3, id, timestamp: messages[0]?.timestamp, cwd },
    ...messages.map(({ id: entry, isUsers, text, timestamp }, index) => ({
      ...{ type: 'message', id: entry, parentId: messages[index - 1]?.id ?? null, timestamp },
      message: { role: isUsers ? 'user' : 'assistant', content: [{ type: 'text', text }], stopReason: 'stop' },
    })),
  ]);
}

function writeGemini(home: string, directory: string, { id: sessionId, messages }: Talk): void {
  writeLines(join(home, '.gemini/tmp/shop/chats'), `session-${sessionId}.jsonl`, [
    { sessionId, projectHash: '0', kind: 'main', directories: [directory] },
    ...messages.map(({ id, isUsers, text, timestamp }) =>
      isUsers
        ? { id, timestamp, type: 'user', content: [{ text }] }
        : { id, timestamp, type: 'gemini', content: text, model: 'large' },
    ),
  ]);
}

function writeOpenCode(home: string, directory: string, sessions: Talk[]): void {
  const folder = join(home, '.local/share/opencode');
  mkdirSync(folder, { recursive: true });
  const database = new DatabaseSync(join(folder, 'opencode.db'));
  const insert = (table: string, ...values: (string | number | null)[]): unknown =>
    database.prepare(`INSERT INTO ${table} VALUES (${values.map(() => '?').join()})`).run(...values);
  database.exec(`
    CREATE TABLE session (id PRIMARY KEY, parent_id, directory, title, revert, permission, time_created, time_updated);
    CREATE TABLE message (id PRIMARY KEY, session_id, time_created, time_updated, data);
    CREATE TABLE part (id PRIMARY KEY, message_id, session_id, time_updated, data);
    CREATE TABLE event_sequence (aggregate_id PRIMARY KEY, seq);
    CREATE INDEX message_session ON message (session_id, time_created, id);
    CREATE INDEX part_message ON part (message_id, id);
    CREATE INDEX part_session ON part (session_id);
    BEGIN`);
  for (const { id: uuid, messages } of sessions) {
    const session = `ses_${uuid.replaceAll('-', '')}`;
    insert('session', session, null, directory, messages[0]?.text ?? '', null, null, START, messages.at(-1)?.at ?? 0);
    for (const { id, isUsers, text, at } of messages) {
      const info = isUsers ? { role: 'user' } : { role: 'assistant', finish: 'stop', time: { completed: at } };
      insert('message', id, session, at, at, JSON.stringify(info));
      insert('part', `prt_${id}`, id, session, at, JSON.stringify({ type: 'text', text }));
    }
  }
  database.exec('COMMIT');
  database.close();
}

export function writeOtherStores(home: string, directory: string, sessionsEach: number): void {
  const author = new Author(1);
  for (const talk of talks(sessionsEach, author)) writePi(home, directory, talk);
  for (const talk of talks(sessionsEach, author)) writeGemini(home, directory, talk);
  writeOpenCode(home, directory, talks(sessionsEach, author));
}
