import { basename, join } from 'node:path';
import { listFiles, newestFirst } from '../../../platform/list-files.ts';
import type { TranscriptFormat } from '../../../transcript/jsonl/transcript-format.ts';
import { claudeHome } from '../home.ts';
import { ClaudeReader } from './reader.ts';

export const claudeTranscript: TranscriptFormat = {
  agent: 'claude',
  displayName: 'Claude Code',

  recognises: (record) =>
    typeof record.type === 'string' &&
    ('parentUuid' in record ||
      typeof record.sessionId === 'string' ||
      ((record.type === 'user' || record.type === 'assistant') && 'message' in record && !('timestamp' in record))),

  createReader: (transcript) => new ClaudeReader(transcript),

  async listSessions(env) {
    const projects = join(claudeHome(env), 'projects');
    // Early 2.x versions kept subagents' transcripts beside the sessions, as agent-<id>.jsonl.
    const paths = (await listFiles(projects, 1)).filter((path) => /^(?!agent-).+\.jsonl$/.test(basename(path)));
    return newestFirst(paths).map((file) => ({ id: basename(file.path, '.jsonl'), ...file }));
  },
};
