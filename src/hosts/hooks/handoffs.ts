// Handoffs that a hook makes from a transcript, cold.

import type { SessionRef } from '../../agents/agent-event.ts';
import { annotate, type Snapshot } from '../../handoff/edits/annotations.ts';
import { Journal } from '../../handoff/edits/journal.ts';
import type { Handoff } from '../../handoff/model.ts';
import { installedRecallTools } from '../../install/installed-tools.ts';
import { composeDelivery, keepRolling } from '../../lifecycle/compose.ts';
import type { Effect, Event } from '../../lifecycle/events.ts';
import { prune } from '../../lifecycle/prune.ts';
import type { Occasion } from '../../lifecycle/rolling-handoff.ts';
import type { Delivery } from '../../lifecycle/state.ts';
import { messageOf } from '../../platform/failure.ts';
import { readRecordedSession } from '../../search/recorded-session.ts';
import { logHookTrouble } from '../../store/hook-log.ts';
import type { HookContext } from './hook-session.ts';
import { takeCleared } from './predecessor.ts';

/** Nothing if no conversation has begun. */
async function read(
  { agent, settings, lastMessage }: HookContext,
  { transcript }: SessionRef,
): Promise<Snapshot | undefined> {
  if (!(await agent.loadSource()).measure(transcript)) return undefined;
  const { snapshot, annotations } = await readRecordedSession(transcript, settings, lastMessage);
  return snapshot.status.activity > 0 ? { ...snapshot, handoff: annotate(snapshot, annotations) } : undefined;
}

/** A root that cannot be written does not keep the handoff from the agent. */
export async function keep(
  context: HookContext,
  session: SessionRef,
  occasion: Occasion,
): Promise<Handoff | undefined> {
  const { handoff } = (await read(context, session)) ?? {};
  try {
    if (handoff) keepRolling(handoff, context.settings, occasion);
    await prune(context.settings);
  } catch (error) {
    logHookTrouble(messageOf(error));
  }
  return handoff;
}

export async function supplement(context: HookContext): Promise<Delivery | undefined> {
  const { agent, settings, limits, stored } = context;
  const tools = await installedRecallTools(agent, settings);
  const snapshot = await read(context, stored.session);
  const summary = limits.summaryComesFirst ? snapshot?.status.summary : undefined;
  return snapshot && composeDelivery(snapshot.handoff, { purpose: 'supplement', settings, limits, summary, tools });
}

export async function background(context: HookContext): Promise<Delivery | undefined> {
  const { agent, settings, limits } = context;
  const tools = await installedRecallTools(agent, settings);
  const follows = (await takeCleared(context))?.session;
  const handoff = follows && (await keep(context, follows, 'clear'));
  return handoff && { ...composeDelivery(handoff, { purpose: 'background', settings, limits, tools }), follows };
}

export function continueFrom(session: SessionRef, earlier: SessionRef, isBackground?: boolean): void {
  Journal.ofSession(session.id).continueFrom(Journal.ofSession(earlier.id), earlier.transcript, isBackground);
}

/** It is missing only once the model has replied without it. */
export async function readBack(
  context: HookContext,
  { id, characters, sentAt }: Extract<Effect, { do: 'read-back' }>,
): Promise<Event | undefined> {
  const { session } = context.stored;
  const source = await context.agent.loadSource();
  if (await source.holds(session.transcript, id).catch(() => false)) return { name: 'arrived', id, characters };
  const { received = [], lastReplyAt = 0 } = (await read(context, session))?.status ?? {};
  if (received.some((handoff) => handoff.id === id)) return { name: 'arrived', id, characters };
  return lastReplyAt > sentAt ? { name: 'missing', id, isCertain: true } : undefined;
}
