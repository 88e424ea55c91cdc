import { randomBytes } from 'node:crypto';
import type { Handover } from '../agents/link/agent-link.ts';
import type { Handoff } from '../handoff/model.ts';
import { missingFrom } from '../handoff/render/missing-from.ts';
import { type RenderOptions, renderHandoff } from '../handoff/render/render.ts';
import type { Settings } from '../settings/definitions.ts';
import { type Occasion, type RollingPlaces, rollingHandoffPath, writeRollingHandoff } from './rolling-handoff.ts';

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
  return purpose === 'supplement' || purpose === 'background' ? settings.addedBudget : settings.budget;
}

export interface Circumstances {
  purpose: RenderOptions['purpose'];
  settings: Settings;
  /** The most that the route can carry. */
  capacity: number;
  /** The agent's own, where it is known: what it kept is not said again. */
  summary?: string;
}

/** A handoff that goes with nobody looking. */
export function composeHandover(handoff: Handoff, { purpose, settings, capacity, summary }: Circumstances): Handover {
  const id = newHandoffId();
  const { text } = renderHandoff(summary ? missingFrom(handoff, summary) : handoff, {
    ...{ id, purpose, now: new Date() },
    budget: Math.min(budgetFor(purpose, settings), capacity),
    savedAt: rollingHandoffPath(settings, handoff.origin),
  });
  return { id, text };
}
