import { Failure } from '../platform/failure.ts';
import { oneOf } from '../settings/formats.ts';
import type { SessionSource } from '../transcript/session-source.ts';
import type { Agent } from './agent.ts';
import { claude } from './claude/agent.ts';
import { codex } from './codex/agent.ts';
import { gemini } from './gemini/agent.ts';
import { opencode } from './opencode/agent.ts';
import { pi } from './pi/agent.ts';

/** In the order in which they are offered. The first two are each other's "other agent". */
export const AGENTS: readonly Agent[] = [claude, codex, opencode, pi, gemini];
export const DEFAULT_AGENT: Agent = claude;

/** Such as "claude or codex". */
export function anyAgent(nameOf: (agent: Agent) => string = ({ id }) => id): string {
  return oneOf(...AGENTS.map(nameOf)).expected;
}

export function agentCalled(id: string = DEFAULT_AGENT.id): Agent {
  const agent = AGENTS.find((candidate) => candidate.id === id);
  if (agent) return agent;
  throw new Failure(`There is no agent ${JSON.stringify(id)}: expected ${anyAgent()}.`, { exitCode: 2 });
}

export function loadSources(): Promise<SessionSource[]> {
  return Promise.all(AGENTS.map((agent) => agent.loadSource()));
}
