import { mergeDraft } from '../../handoff/draft.ts';
import { applyMarks } from '../../handoff/marks.ts';
import type { Handoff, SessionStatus } from '../../handoff/model.ts';
import type { Annotations } from '../../store/journal.ts';

/** A handoff as the transcript and git alone give it. */
export interface Reading {
  handoff: Handoff;
  status: SessionStatus;
}

/** For a handoff that was stored, and has no transcript behind it. */
export function readingOf(handoff: Handoff): Reading {
  return { handoff, status: { activity: 0, received: [], notices: [] } };
}

/** Lays the model's draft, and then the user's marks, over a handoff. */
export function annotate({ handoff, status }: Reading, { marks, draft }: Annotations): Handoff {
  // Once the work has moved on, nothing tells us whether a drafted task is still open. A drafted reason stays true.
  const drafted = draft?.items.filter((item) => item.section !== 'A' || draft.activity === status.activity) ?? [];
  return applyMarks(mergeDraft(handoff, drafted), marks);
}
