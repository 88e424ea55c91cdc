import type { Usage } from '../../agents/link/agent-link.ts';
import { inventoryOf } from '../../handoff/render/inventory.ts';
import type { GaugesView, Message } from '../view.ts';
import type { SessionOverview } from './overview.ts';

function verdictOn({ lost, status, groups }: SessionOverview): Message {
  if (lost.length > 0) return { tone: 'warning', text: `Would lose ${inventoryOf(lost)}` };
  const isEmpty = status.activity === 0 && groups.every(({ total }) => total === 0);
  return isEmpty
    ? { tone: 'plain', text: 'Nothing to hand off yet' }
    : { tone: 'good', text: 'Keeps every task and rule' };
}

export function gaugesOf(session: SessionOverview, usage: Usage): GaugesView {
  const { status, characters, budget } = session;
  const limit = usage.compactsAt ?? usage.window ?? status.contextWindow;
  return {
    tokens: status.contextTokens,
    limit,
    compacts: Boolean(usage.compactsAt),
    characters,
    budget,
    verdict: verdictOn(session),
  };
}
