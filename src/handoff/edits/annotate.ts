import type { SessionStatus } from '../../transcript/session-stats.ts';
import type { Handoff } from '../model.ts';
import { type Annotations, annotated } from './annotations.ts';

/** A handoff as the transcript and git alone give it. */
export interface Snapshot {
  handoff: Handoff;
  status: SessionStatus;
}

/** For a handoff that was stored, and has no transcript behind it. */
export function snapshotOf(handoff: Handoff): Snapshot {
  return { handoff, status: { activity: 0, received: [], notices: [] } };
}

export function annotate({ handoff, status }: Snapshot, annotations: Annotations): Handoff {
  return annotated(handoff, status.activity, annotations);
}
