import { basename, join } from 'node:path';
import { listFiles, newestFirst } from '../../../platform/list-files.ts';
import type { JsonlFormat } from '../../../transcript/jsonl/jsonl-format.ts';
import { jsonlSource } from '../../../transcript/jsonl/jsonl-source.ts';
import type { SessionSource } from '../../../transcript/session-source.ts';
import { claudeHome } from '../home.ts';
import { ClaudeReader } from './reader.ts';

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

export const claudeSource: SessionSource = jsonlSource(claudeFormat);
