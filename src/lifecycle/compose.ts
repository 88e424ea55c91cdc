import { randomBytes } from 'node:crypto';
import type { Limits } from '../agents/agent-event.ts';
import type { Handoff } from '../handoff/model.ts';
import { withoutPlanMode } from '../handoff/render/in-flight-items.ts';
import { missingFrom } from '../handoff/render/missing-from.ts';
import { type RenderOptions, renderHandoff } from '../handoff/render/render.ts';
import type { Settings } from '../settings/definitions.ts';
import { type Occasion, type RollingPlaces, rollingHandoffPath, writeRollingHandoff } from './rolling-handoff.ts';
import type { Delivery } from './state.ts';

export function newHandoffId(): string {
  return randomBytes(4).toString('hex');
}

export function keepRolling(handoff: Handoff, places: RollingPlaces, why: Occasion, focus?: string): void {
  const { text } = renderHandoff(handoff, { budget: Number.POSITIVE_INFINITY, now: new Date(), focus });
  writeRollingHandoff(places, handoff.origin, text, why);
}

export function budgetFor(
  purpose: RenderOptions['purpose'],
  settings: Pick<Settings, 'budget' | 'addedBudget'>,
): number {
  return purpose === undefined || purpose === 'continue' ? settings.budget : settings.addedBudget;
}

export interface Circumstances extends Pick<RenderOptions, 'tools'> {
  purpose: 'replace' | 'supplement' | 'background';
  settings: Settings;
  limits: Pick<Limits, 'capacity'>;
  /** The agent's own, where it is known: what it kept is not said again. */
  summary?: string;
}

/** A handoff that goes with nobody looking. */
export function composeDelivery(
  handoff: Handoff,
  { purpose, settings, limits, summary, tools }: Circumstances,
): Delivery {
  const id = newHandoffId();
  const wording = purpose === 'replace' ? 'continue' : purpose;
  const whole = purpose === 'background' ? withoutPlanMode(handoff) : handoff;
  const { text } = renderHandoff(summary ? missingFrom(whole, summary) : whole, {
    ...{ id, tools, purpose: wording, now: new Date() },
    budget: Math.min(budgetFor(wording, settings), limits.capacity),
    savedAt: rollingHandoffPath(settings, handoff.origin),
  });
  return { id, text, purpose, source: handoff.origin.sessionId };
}
