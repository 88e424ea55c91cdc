// The running conversation's handoffs that go with nobody looking.

import type { Handoff } from '../../../handoff/model.ts';
import { listArchive, readSavedHandoff, saveHandoff } from '../../../lifecycle/archive.ts';
import { composeDelivery, keepRolling } from '../../../lifecycle/compose.ts';
import type { Effect } from '../../../lifecycle/events.ts';
import { takeUnfinished } from '../../../lifecycle/launches.ts';
import { isArmed } from '../../../lifecycle/ledger.ts';
import { CUT_SHORT } from '../../../lifecycle/notices.ts';
import type { Occasion } from '../../../lifecycle/rolling-handoff.ts';
import type { Delivery } from '../../../lifecycle/state.ts';
import { deliveryOf } from '../../../ui/review/review-document.ts';
import { LiveHandoff } from '../live/live-handoff.ts';
import type { SessionContext } from '../live/session-context.ts';

/** A handoff that was armed longer ago than this is offered, but does not go by itself. */
const ARMED_FOR_MS = 86_400_000;

export async function keep(context: SessionContext, occasion: Occasion): Promise<void> {
  keepRolling((await LiveHandoff.read(context, {})).document.revision.handoff, context.settings, occasion);
}

export async function compose(
  context: SessionContext,
  wanted: Extract<Effect, { do: 'compose' }>,
): Promise<Delivery | undefined> {
  const { live, link, settings, tools } = context;
  const { limits } = link;
  const status = await live.status();
  if (wanted.purpose === 'replace') {
    const { activity, focus, continues } = wanted.stale;
    if (status.activity === activity) return undefined;
    const fresh = await LiveHandoff.read(context, { focus });
    const { revision } = fresh.document;
    if (revision.rendering.text.length > limits.capacity) return undefined;
    fresh.save(revision, 'manual');
    return { ...deliveryOf(revision, 'replace', continues), instructions: await live.instructions() };
  }
  if (wanted.purpose === 'supplement') {
    const summary = wanted.summary ?? (limits.summaryComesFirst ? status.summary : undefined);
    return composeDelivery(await live.annotated(), { purpose: 'supplement', settings, limits, summary, tools });
  }
  if (status.activity === 0) return undefined;
  const handoff = await live.annotated();
  const delivery = composeDelivery(handoff, { purpose: 'background', settings, limits, tools });
  keepRolling(handoff, settings, 'clear');
  archive(context, handoff, delivery);
  return { ...delivery, follows: live.conversation?.session };
}

function archive({ project, live }: SessionContext, handoff: Handoff, { id, text }: Delivery): void {
  saveHandoff(project, { id, text, handoff, savedAt: new Date().toISOString(), unreviewed: true });
  live.refreshArchive();
}

/** Picks up what the last launches in this project left unfinished: a quit with a handoff armed, or a crash. */
export async function recover(context: SessionContext): Promise<void> {
  const { project, live, messages, settings, link, lifecycle } = context;
  // Oldest first, so that the newest ends up at the head of the archive.
  for (const { session, armed, updatedAt } of takeUnfinished(project).reverse()) {
    const entry = armed && (await listArchive(project, 100)).find(({ id }) => id === armed);
    if (entry && isArmed(entry.id) && Date.now() - updatedAt < ARMED_FOR_MS) {
      const { id, text, handoff } = await readSavedHandoff(entry.path);
      const source = handoff.origin.sessionId;
      await lifecycle.hear({ name: 'recovered', delivery: { id, text, source, purpose: 'left-over' } });
      continue;
    }
    const handoff = entry ? undefined : session && (await live.readPast(session.transcript).catch(() => undefined));
    if (handoff)
      archive(context, handoff, composeDelivery(handoff, { purpose: 'replace', settings, limits: link.limits }));
    if (entry || handoff) messages.say(CUT_SHORT);
  }
}
