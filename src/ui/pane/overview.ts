import type { RecallTools } from '../../agents/recall-tools.ts';
import { type Annotations, annotate, type Snapshot } from '../../handoff/edits/annotations.ts';
import type { Handoff, Item, Recall } from '../../handoff/model.ts';
import { lostToBudget } from '../../handoff/render/inventory.ts';
import { renderHandoff } from '../../handoff/render/render.ts';
import { topicOf } from '../../handoff/topics.ts';
import type { ArchiveEntry } from '../../lifecycle/archive.ts';
import { newHandoffId } from '../../lifecycle/compose.ts';
import type { LaunchRecord } from '../../lifecycle/launches.ts';
import { rollingHandoffPath } from '../../lifecycle/rolling-handoff.ts';
import { isCorrection } from '../../memory/lessons.ts';
import type { Settings } from '../../settings/definitions.ts';
import type { SessionStatus } from '../../transcript/session-stats.ts';

const GROUP_NAMES = ['goal', 'standing', 'task', 'pinned', 'rule', 'check', 'failure', 'job', 'changed-file'] as const;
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
  branch?: Item['branch'];
  recalls: Recall[];
  /** The rules and tasks that would not survive a handoff as they are. */
  lost: Item[];
  /** What lessons are drawn from. */
  teachings: Pick<Handoff, 'items' | 'mends'>;
  characters: number;
  budget: number;
}

/** What the pane shows. */
export interface Overview {
  session?: SessionOverview;
  /** The other sessions under a wrapper. */
  running: (LaunchRecord & { branch?: string })[];
  archive: ArchiveEntry[];
}

function groupOf(item: Item): GroupName | undefined {
  if (item.check) return 'check';
  const name = GROUP_NAMES.find((candidate) => candidate === item.kind || candidate === topicOf(item));
  return item.pinned && (name ?? 'rule') === 'rule' ? 'pinned' : name;
}

export function overviewOf(
  snapshot: Snapshot,
  annotations: Annotations,
  { settings, tools }: { settings: Settings; tools?: RecallTools },
): SessionOverview {
  const handoff = annotate(snapshot, annotations);
  const { origin, recalls = [] } = handoff;
  const { budget = settings.budget } = annotations;
  const savedAt = rollingHandoffPath(settings, origin);
  const { text, fates } = renderHandoff(handoff, { budget, tools, savedAt, id: newHandoffId(), now: new Date() });
  const lost = lostToBudget(handoff, fates);

  const kept = handoff.items.filter((item) => !item.dropped);
  // One entry stands for a turn that is kept whole.
  const listed = kept.filter(
    ({ log }, index) => !log || !kept[index - 1]?.pinned || kept[index - 1]?.log?.turn !== log.turn,
  );
  // What is wrong comes first, where a short pane still shows it.
  const worryOf = (item: Item): number =>
    lost.includes(item) || item.check?.verdict === 'failed' ? 2 : Math.sign(item.check?.filesChangedSince ?? 0);
  const groups = GROUP_NAMES.map((name) => {
    const items = listed.filter((item) => groupOf(item) === name).sort((a, b) => worryOf(b) - worryOf(a));
    return { name, items: items.slice(0, MAX_GROUP_ITEMS), total: items.length };
  });
  const teachings = { items: kept.filter((item) => item.section === 'B' || isCorrection(item)), mends: handoff.mends };
  const branch = snapshot.handoff.items.find((item) => item.branch)?.branch;
  return {
    id: origin.sessionId,
    status: snapshot.status,
    groups,
    branch,
    recalls,
    lost,
    teachings,
    characters: text.length,
    budget,
  };
}
