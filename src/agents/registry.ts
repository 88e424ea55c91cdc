import { Failure } from '../platform/failure.ts';
import type { TranscriptFormat } from '../transcript/jsonl/transcript-format.ts';
import type { Agent } from './agent.ts';
import { claude } from './claude/agent.ts';
import { codex } from './codex/agent.ts';

export const AGENTS: readonly Agent[] = [claude, codex];
export const DEFAULT_AGENT: Agent = claude;

export function agentCalled(id: string = DEFAULT_AGENT.id): Agent {
  const agent = AGENTS.find((candidate) => candidate.id === id);
  if (agent) return agent;
  const ids = AGENTS.map((candidate) => candidate.id).join(' or ');
  throw new Failure(`There is no agent ${JSON.stringify(id)}: expected ${ids}.`, { exitCode: 2 });
}

export function loadTranscriptFormats(): Promise<TranscriptFormat[]> {
  return Promise.all(AGENTS.map((agent) => agent.loadTranscriptFormat()));
}
