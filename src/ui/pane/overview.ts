import type { Handoff, Item } from '../../handoff/model.ts';
import type { ArchiveEntry } from '../../lifecycle/archive.ts';
import { composeDelivery } from '../../lifecycle/compose.ts';
import type { LaunchRecord } from '../../lifecycle/launches.ts';
import { isCorrection } from '../../memory/lessons.ts';
import type { Settings } from '../../settings/definitions.ts';
import type { SessionStatus } from '../../transcript/session-stats.ts';

const GROUP_NAMES = ['goal', 'pinned', 'task', 'changed-file', 'failure', 'job'] as const;
export type GroupName = (typeof GROUP_NAMES)[number];

/** More than any pane is tall; it bounds what crosses to the main thread at each change. */
const MAX_GROUP_ITEMS = 100;

export interface Group {
  name: GroupName;
  items: Item[];
  total: number;
}

export interface SessionOverview {
  id: string;
  status: SessionStatus;
  groups: Group[];
  /** What lessons are drawn from. */
  teachings: Pick<Handoff, 'items' | 'mends'>;
  characters: number;
  budget: number;
}

/** What the pane shows. */
export interface Overview {
  session?: SessionOverview;
  /** The other sessions under a wrapper. */
  running: LaunchRecord[];
  archive: ArchiveEntry[];
}

function groupOf(item: Item): GroupName | undefined {
  return GROUP_NAMES.find((name) => name === item.kind) ?? (item.pinned ? 'pinned' : undefined);
}

export function overviewOf(handoff: Handoff, status: SessionStatus, settings: Settings): SessionOverview {
  const { budget } = settings;
  const kept = handoff.items.filter((item) => !item.dropped);
  const groups = GROUP_NAMES.map((name) => {
    const items = kept.filter((item) => groupOf(item) === name);
    return { name, items: items.slice(0, MAX_GROUP_ITEMS), total: items.length };
  });
  const characters = composeDelivery(handoff, { purpose: 'replace', settings, limits: { capacity: budget } }).text
    .length;
  const teachings = { items: kept.filter((item) => item.section === 'B' || isCorrection(item)), mends: handoff.mends };
  return { id: handoff.origin.sessionId, status, groups, teachings, characters, budget };
}
