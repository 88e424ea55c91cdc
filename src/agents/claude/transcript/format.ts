import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { listFiles, newestFirst } from '../../../session/list-files.ts';
import type { TranscriptFormat } from '../../../session/transcript-format.ts';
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

  async *findSessions(env) {
    const projects = join(env.CLAUDE_CONFIG_DIR || join(env.HOME || homedir(), '.claude'), 'projects');
    // Early 2.x versions kept subagents' transcripts beside the sessions, as agent-<id>.jsonl.
    const paths = (await listFiles(projects, 1)).filter((path) => /^(?!agent-).+\.jsonl$/.test(basename(path)));
    for (const file of await newestFirst(paths)) yield { id: basename(file.path, '.jsonl'), ...file };
  },
};
