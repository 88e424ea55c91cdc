import { basename, dirname, join } from 'node:path';
import { parseObject, stringIn } from '../../../platform/json.ts';
import { listFiles, newestFirst } from '../../../platform/list-files.ts';
import type { JsonlFormat } from '../../../transcript/jsonl/jsonl-format.ts';
import { jsonlSource } from '../../../transcript/jsonl/jsonl-source.ts';
import { lastLineWith } from '../../../transcript/jsonl/search-backwards.ts';
import type { SessionSource } from '../../../transcript/session-source.ts';
import { claudeHome, projectFolderName } from '../home.ts';
import { otherBranches } from './branches.ts';
import { ClaudeReader } from './reader.ts';

/** Past this many characters, a project folder's name is cut and given a hash. */
const UNCUT_NAME = 200;

export const claudeFormat: JsonlFormat = {
  agent: 'claude',
  displayName: 'Claude Code',

  recognises: (record) =>
    typeof record.type === 'string' &&
    ('parentUuid' in record ||
      typeof record.sessionId === 'string' ||
      ((record.type === 'user' || record.type === 'assistant') && 'message' in record && !('timestamp' in record))),

  createReader: (transcript) => new ClaudeReader(transcript),

  async list(env) {
    const projects = join(claudeHome(env), 'projects');
    // Early 2.x versions kept subagents' transcripts beside the sessions, as agent-<id>.jsonl.
    const paths = (await listFiles(projects, 1)).filter((path) => /^(?!agent-).+\.jsonl$/.test(basename(path)));
    return newestFirst(paths).map(({ path, modifiedAt }) => ({
      id: basename(path, '.jsonl'),
      location: path,
      modifiedAt,
    }));
  },
};

const files = jsonlSource(claudeFormat);

export const claudeSource: SessionSource = {
  ...files,
  otherBranches,
  async describe(path) {
    const described = await files.describe(path);
    const hasStayed = projectFolderName(described.directory ?? '').startsWith(
      basename(dirname(path)).slice(0, UNCUT_NAME),
    );
    return hasStayed ? described : { ...described, directory: (await movedTo(path)) ?? described.directory };
  },
};

/** /cd and a worktree move the transcript to another project's folder, and leave its first records as they were. */
async function movedTo(path: string): Promise<string | undefined> {
  const line = await lastLineWith(path, '{"type":"relocated"').catch(() => undefined);
  return stringIn(parseObject(line ?? '')?.relocatedCwd) || undefined;
}

/** The background session that ← or /background has given this conversation to since that time, if any. */
export async function continuedIn(path: string, since: number): Promise<string | undefined> {
  const line = await lastLineWith(path, '{"type":"continued-in"').catch(() => undefined);
  const { continuedInSessionId, timestamp } = parseObject(line ?? '') ?? {};
  return Date.parse(stringIn(timestamp)) >= since ? stringIn(continuedInSessionId) : undefined;
}
