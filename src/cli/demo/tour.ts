import type { Progress } from '../../hosts/wrapper/launch/program.ts';

/** Set for the launch that the demo starts, which then shows what to do next. */
export const TOUR_VARIABLE = 'HANDOFF_TOUR';

export function tourHint({ activity, handoffs, handingOff }: Progress): string {
  if (handingOff) return 'Demo 3/3: type "go on". The handoff goes with it.';
  if (handoffs > 0) return 'Demo 3/3: type "go on" to hear what the model knows. /quit ends it.';
  if (activity > 0) return 'Demo 2/3: type /compact, edit a task with e, then press Enter.';
  return 'Demo 1/3: type "Add discount codes. Never use floats for money."';
}
