import type { SessionStatus } from '../../transcript/session-stats.ts';
import type { Handoff, Item, Marks } from '../model.ts';
import { inReadingOrder } from '../topics.ts';
import { type KeptBrief, withBrief } from './brief.ts';
import { applyMarks } from './marks.ts';

/** What the first release asked the model for. It adds to a handoff, and replaces nothing. */
export interface Draft {
  items: Item[];
  /** The session's activity when the model wrote it. */
  activity: number;
}

/** What the user and the model have added to a handoff. */
export interface Annotations {
  marks: Marks;
  brief?: KeptBrief;
  draft?: Draft;
  budget?: number;
}

/** A handoff as the transcript and git alone give it. */
export interface Snapshot {
  handoff: Handoff;
  status: SessionStatus;
}

/** For a handoff that was stored, and has no transcript behind it. */
export function snapshotOf(handoff: Handoff): Snapshot {
  return { handoff, status: { activity: 0, received: [], notices: [] } };
}

/** Lays the model's brief, and then the user's marks, over a handoff. */
export function annotate({ handoff, status }: Snapshot, { marks, brief, draft }: Annotations): Handoff {
  if (brief) return applyMarks(withBrief(handoff, brief, marks), marks);
  return applyMarks(draft ? withDraft(handoff, draft, status.activity) : handoff, marks);
}

/** Once the work has moved on, nothing tells us whether a drafted task is still open. A drafted reason stays true. */
function withDraft(handoff: Handoff, draft: Draft, activity: number): Handoff {
  const ids = new Set(handoff.items.map(({ id }) => id));
  const added = draft.items.filter(
    ({ id, section }) => !ids.has(id) && (section !== 'A' || draft.activity === activity),
  );
  return { ...handoff, items: inReadingOrder([...handoff.items, ...added]) };
}
