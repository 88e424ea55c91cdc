import { Failure } from '../platform/failure.ts';
import { parseTimestamp } from '../text/timestamp.ts';
import { formatFrontmatter, malformed, parseFrontmatter } from './frontmatter.ts';

const SCHEMA_VERSION = 1;

export type MemoKind = 'active' | 'shared' | 'archive';

/** Where in its project a private state was written. Other tools record neither, nor did our first release. */
export interface Place {
  worktree?: string;
  branch?: string;
}

/** What one file of the store holds: a shard or an archive. */
export interface Memo extends Place {
  kind: MemoKind;
  agent: string;
  updatedAt: string;
  sessionId?: string;
  /** The id of the project that it was written in. Other tools record none. */
  project?: string;
  /** Set on an archive that came from Shared, and so is nobody's private state. */
  archivedFrom?: string;
  body: string;
}

export function parseMemo(text: string, path: string, kind: MemoKind): Memo {
  const { fields, end, body } = parseFrontmatter(text, path);
  const invalid = (key: string, problem: string): Failure =>
    malformed(path, fields.get(key)?.line ?? end, `${key} ${problem}`);
  const optional = (key: string): string | undefined => {
    const field = fields.get(key);
    if (field && field.value === undefined) throw invalid(key, 'must be one line of text, with its quotes closed');
    return field?.value || undefined;
  };
  const required = (key: string): string => {
    const value = optional(key);
    if (value === undefined) throw invalid(key, 'is missing');
    return value;
  };

  const version = Number(required('schema_version'));
  if (version > SCHEMA_VERSION) {
    throw new Failure(
      `${path}:${fields.get('schema_version')?.line}: schema_version ${version} is newer than this handoff-tui reads. Upgrade it; the file is left as it is.`,
    );
  }
  if (version !== SCHEMA_VERSION) throw invalid('schema_version', `must be ${SCHEMA_VERSION}`);
  if (required('kind') !== kind) throw invalid('kind', `must be "${kind}" in this folder`);
  const updatedAt = parseTimestamp(required('updated_at'));
  if (!updatedAt) throw invalid('updated_at', 'must be a time such as 2026-07-26T10:15:00+08:00');
  return {
    kind,
    agent: required('agent'),
    updatedAt,
    sessionId: (kind === 'archive' ? required : optional)('session_id'),
    project: optional('project'),
    worktree: fields.get('worktree')?.value || undefined,
    branch: fields.get('branch')?.value || undefined,
    archivedFrom: optional('archived_from'),
    body: trimBody(body),
  };
}

export function formatMemo(memo: Memo): string {
  const { kind, agent, updatedAt, sessionId, project, worktree, branch, archivedFrom, body } = memo;
  return formatFrontmatter(
    {
      schema_version: SCHEMA_VERSION,
      kind,
      agent,
      updated_at: updatedAt,
      session_id: sessionId,
      project,
      worktree,
      branch,
      archived_from: archivedFrom,
    },
    body,
  );
}

/** Shared holds the notes of many sessions, whichever of them wrote it last. */
export function isPooled({ kind, archivedFrom }: Memo): boolean {
  return kind === 'shared' || archivedFrom !== undefined;
}

/** The session whose private state it is, if it says. An archived shard has a suffix after that, or after its kind. */
export function isStateOf(memo: Memo, session: string): boolean {
  const { sessionId = '' } = memo;
  return !isPooled(memo) && [sessionId, sessionId.replace(/-[0-9a-f]{8}$/, '')].includes(session);
}

/** The first line keeps its indentation, which may be Markdown. */
export function trimBody(body: string): string {
  const text = body.trimEnd();
  return text.slice(text.lastIndexOf('\n', text.search(/\S/)) + 1);
}

/** A line's words, without the Markdown that starts it. */
export function wordsOf(line: string): string {
  return line.replace(/^\s*(?:#+|[-*+](?: \[.\])?|\d+\.)\s+/, '').trim();
}

export function headlineOf({ body }: Pick<Memo, 'body'>): string {
  return wordsOf(body.split('\n', 1)[0] ?? '').replace(/^Goal: /, '');
}

export function newestFirst(first: Pick<Memo, 'updatedAt'>, second: Pick<Memo, 'updatedAt'>): number {
  return Date.parse(second.updatedAt) - Date.parse(first.updatedAt);
}
