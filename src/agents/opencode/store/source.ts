import { existsSync, unwatchFile, watchFile } from 'node:fs';
import { Failure, orUndefined } from '../../../platform/failure.ts';
import { objectsIn } from '../../../platform/json.ts';
import type { SessionInfo, SessionKind, SessionSource } from '../../../transcript/session-source.ts';
import { MessageCursor } from './cursor.ts';
import { inDatabase } from './database.ts';
import { databasesIn, locationOf, placeAt } from './places.ts';
import { inSession, type SessionRow, titleOf } from './rows.ts';

const POLL_MS = 200;

/** A session's own time is not moved by the end of its last step. */
const LISTING = `
  SELECT id, title, max(time_updated, coalesce((
    SELECT time_updated FROM message WHERE session_id = session.id ORDER BY time_created DESC LIMIT 1
  ), 0)) AS modifiedAt
  FROM session WHERE parent_id IS NULL`;

/** One database that cannot be read must not hide the other agents' sessions. */
function sessionsIn(database: string): SessionInfo[] {
  const rows = orUndefined(() =>
    inDatabase(database, (query) => query<{ id: string; title: string; modifiedAt: number }>(LISTING)),
  );
  return (rows ?? []).map((row) => ({ ...row, title: titleOf(row), location: locationOf({ database, id: row.id }) }));
}

/** `opencode run` forbids its session to ask the user a question. */
function kindOf({ parentId, permission }: SessionRow): SessionKind {
  if (parentId) return 'side';
  const rules = objectsIn(orUndefined(() => JSON.parse(permission ?? '')));
  return rules.some((rule) => rule.permission === 'question' && rule.action === 'deny') ? 'headless' : 'main';
}

/** A location is the database's path, `#`, and the session's id. */
export const opencodeSource: SessionSource = {
  agent: 'opencode',
  displayName: 'OpenCode',

  list: async (env) =>
    databasesIn(env)
      .flatMap(sessionsIn)
      .sort((a, b) => b.modifiedAt - a.modifiedAt),

  async owns(location) {
    const place = placeAt(location);
    if (!place || !existsSync(place.database)) return false;
    // If it cannot be read, whoever opens it is told why.
    return orUndefined(() => inSession(location, (session) => session.row() !== undefined)) ?? true;
  },

  async describe(location) {
    const description = orUndefined(() =>
      inSession(location, (session) => {
        const row = session.row();
        return row && { kind: kindOf(row), directory: row.directory, forkOf: session.forkOf() };
      }),
    );
    return description ?? { kind: 'main' };
  },

  measure: (location) => orUndefined(() => inSession(location, (session) => session.measure())),

  async open(location, { only }) {
    const place = placeAt(location);
    if (!place) throw new Failure(`${location} names no session of OpenCode's.`);
    return new MessageCursor(place, only);
  },

  holds: async (location, text) => inSession(location, (session) => session.holds(text)),

  watch(location, changed) {
    const { database = location } = placeAt(location) ?? {};
    const files = [database, `${database}-wal`];
    // A change is in the log a moment before it is committed, and the commit touches neither file.
    const again = setTimeout(changed, POLL_MS);
    const noticed = (): void => {
      changed();
      again.refresh();
    };
    for (const file of files) watchFile(file, { interval: POLL_MS }, noticed);
    return () => {
      clearTimeout(again);
      for (const file of files) unwatchFile(file, noticed);
    };
  },
};
