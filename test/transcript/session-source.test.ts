// A source that is no file of lines: one database for all sessions, whose rows are updated in place.
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { findSession } from '../../src/transcript/find-session.ts';
import { NO_GIT, render, SOURCES, scratchFolder, trackerOf } from './fixtures.ts';

function databaseAgent() {
  const path = join(scratchFolder(), 'sessions.db');
  const database = new DatabaseSync(path);
  onTestFinished(() => database.close());
  database.exec('CREATE TABLE event (id INTEGER PRIMARY KEY, session TEXT, body TEXT)');
  const idIn = (location) => location.slice(path.length + 1);
  const rowsOf = (location) => database.prepare('SELECT id, body FROM event WHERE session = ?').all(idIn(location));
  const source = {
    agent: 'rows',
    displayName: 'Rows',
    list: async () => [{ id: 'one', location: `${path}#one`, modifiedAt: 1 }],
    owns: async (location) => location.startsWith(`${path}#`),
    describe: async () => ({ kind: 'main', directory: '/shop' }),
    async open(location) {
      const seen = [];
      const known = { sessionId: idIn(location), directory: '/shop', labels: {}, ancestors: [], notices: [] };
      return {
        progress: () => ({ ...known, records: seen.length, hasSkimmed: false }),
        async advance(emit) {
          const rows = rowsOf(location);
          if (seen.some((body, index) => rows[index]?.body !== body)) return 'rewritten';
          const fresh = rows.slice(seen.length);
          for (const { id, body } of fresh) {
            seen.push(body);
            emit({ ...JSON.parse(body), source: { transcript: location, offset: id } });
          }
          return fresh.length > 0 ? 'grew' : 'none';
        },
      };
    },
  };
  const put = (id, event) => database.prepare("REPLACE INTO event VALUES (?, 'one', ?)").run(id, JSON.stringify(event));
  return { put, sources: [...SOURCES, source] };
}

test('a session in a database is found, followed through an update in place, cut and redacted', async () => {
  const { put, sources } = databaseAgent();
  put(1, { type: 'user-words', channel: 'prompt', text: 'Deploy it. Never use DB_PASSWORD=hunter22 in a log.' });
  put(2, { type: 'task-list', tasks: [{ subject: 'Rotate API_KEY=abc123 \x1b[2Jtoday', status: 'pending' }] });
  put(3, { type: 'command', command: 'npm test', outcome: 'unknown', output: '' });
  const { location } = await findSession(sources, { HOME: scratchFolder() }, { directory: '/shop' });
  const tracker = trackerOf(location, { sources });
  await tracker.catchUp();
  expect(render(tracker.handoff(NO_GIT)).text).toContain('`npm test` gave no clear result');

  put(3, { type: 'command', command: 'npm test', outcome: 'failed', output: `${'noise\n'.repeat(9000)}Error: tax` });
  expect([await tracker.catchUp(), await tracker.catchUp()]).toEqual([true, false]);
  const handoff = tracker.handoff(NO_GIT);
  const { text } = render(handoff, { budget: 100_000 });
  expect(handoff.origin).toMatchObject({ agent: 'Rows', sessionId: 'one' });
  expect(text).toMatch(/Rotate API_KEY=\[redacted\] today[\s\S]*`npm test` failed.*Error: tax/);
  expect(text).not.toMatch(/no clear result|hunter22/);
  expect(text.length).toBeLessThan(6000);
});
