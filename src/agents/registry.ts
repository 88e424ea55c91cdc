import type { TranscriptFormat } from '../session/transcript-format.ts';
import type { Agent, HostedAgent } from './agent.ts';
import { claude } from './claude/agent.ts';

export const AGENTS: readonly Agent[] = [claude];
export const DEFAULT_AGENT: HostedAgent = claude;
export const HOSTED_AGENTS = AGENTS.filter((agent): agent is HostedAgent => 'hosting' in agent);

export function loadTranscriptFormats(): Promise<TranscriptFormat[]> {
  return Promise.all(AGENTS.map((agent) => agent.loadTranscriptFormat()));
}
