import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { onTestFinished } from 'vitest';

export const DIRECTORY = '/work/shop';
export const TOKEN = 'token-of-the-account';

const SCHEMA = `
  PRAGMA journal_mode = WAL;
  CREATE TABLE session (id PRIMARY KEY, parent_id, directory, title, revert, permission, time_created, time_updated);
  CREATE TABLE message (id PRIMARY KEY, session_id, time_created, time_updated, data);
  CREATE TABLE part (id PRIMARY KEY, message_id, session_id, time_updated, data);
  CREATE TABLE event_sequence (aggregate_id PRIMARY KEY, seq);`;

export const SECRET_TABLES = ['account', 'control_account', 'credential', 'session_share'];

export const text = (words, fields = {}) => ({ type: 'text', text: words, ...fields });
export const tool = (name, input, state = {}) => ({
  type: 'tool',
  tool: name,
  state: { status: state.error ? 'error' : 'completed', input, output: '', ...state },
});
export const bash = (command, exit, output = '') => tool('bash', { command }, { output, metadata: { exit } });

/** A database that is written as OpenCode writes its own, and stays open. */
export function createStore() {
  const home = mkdtempSync(join(tmpdir(), 'handoff-opencode-'));
  const folder = join(home, '.local/share/opencode');
  mkdirSync(folder, { recursive: true });
  const path = join(folder, 'opencode.db');
  const database = new DatabaseSync(path);
  database.exec(SCHEMA);
  for (const table of SECRET_TABLES)
    database.exec(`CREATE TABLE ${table} (value); INSERT INTO ${table} VALUES ('${TOKEN}')`);
  onTestFinished(() => {
    database.close();
    rmSync(home, { recursive: true });
  });

  let now = Date.UTC(2026, 0, 5);
  const tick = () => (now += 10);
  const run = (sql, ...values) => database.prepare(sql).run(...values);

  function session(id, { parent = null, title = 'New session - 2026-01-05T00:00:00.000Z', permission = null } = {}) {
    run(
      'INSERT INTO session VALUES (?, ?, ?, ?, NULL, ?, ?, ?)',
      id,
      parent,
      DIRECTORY,
      title,
      permission,
      tick(),
      now,
    );
    function message(info, parts, created = tick()) {
      const messageId = `msg_${tick()}`;
      const write = (fields, newParts) => {
        Object.assign(info, fields);
        run('REPLACE INTO message VALUES (?, ?, ?, ?, ?)', messageId, id, created, tick(), JSON.stringify(info));
        for (const [index, part] of newParts.entries())
          run(
            'REPLACE INTO part VALUES (?, ?, ?, ?, ?)',
            `prt_${messageId}${index}`,
            messageId,
            id,
            now,
            JSON.stringify(part),
          );
      };
      write({}, parts);
      const end = (last, fields) => {
        const finish = last.some(({ type }) => type === 'tool') ? 'tool-calls' : 'stop';
        write({ finish, time: { completed: tick() }, ...fields }, last);
      };
      return { id: messageId, created, update: (...next) => write({}, next), end };
    }
    const begin = (...parts) => message({ role: 'assistant', modelID: 'large', providerID: 'acme' }, parts);
    return {
      ...{ id, location: `${path}#${id}`, message, begin },
      prompt: (words, ...parts) => message({ role: 'user', agent: 'build' }, [text(words), ...parts]),
      step: (...parts) => begin().end(parts),
    };
  }

  return { env: { HOME: home }, folder, path, database, run, session, tick };
}
