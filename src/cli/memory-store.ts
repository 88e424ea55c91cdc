import { definitionOf, loadSettings } from '../agents/settings.ts';
import { MemoryStore } from '../memory/store.ts';
import { Failure } from '../platform/failure.ts';
import { parseAgentId } from '../settings/agent-id.ts';

export interface StoreOptions {
  root?: string;
  agent?: string;
  episodicDir?: string;
  staleDays?: string;
}

/** The store that the flags and settings name. To go on under another agent id than the one given would mislead. */
export function openStore(
  { root, agent, episodicDir, staleDays }: StoreOptions,
  warn: (warning: string) => void,
): {
  store: MemoryStore;
  isOn: boolean;
} {
  if (agent !== undefined && !parseAgentId(agent)) {
    throw new Failure(`Refusing the agent id ${JSON.stringify(agent)}: expected ${definitionOf('agentId').expected}.`);
  }
  const { settings, warnings, rejected } = loadSettings({ root, agentId: agent, episodicDir, staleDays });
  if (rejected.agentId) throw new Failure(`Refusing the agent id in ${rejected.agentId}`);
  warnings.forEach(warn);
  return { store: new MemoryStore(settings), isOn: settings.memory === 'on' };
}
