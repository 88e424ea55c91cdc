// The lifecycle's state as installed hooks store it. They hold no call and no review, so its phase is always idle.
import * as v from 'valibot';
import { StoredSession } from '../../lifecycle/launches.ts';
import { INITIAL_STATE, type State } from '../../lifecycle/state.ts';
import { redactStored } from '../../secrets/redact.ts';

const Owner = {
  agent: v.string(),
  session: StoredSession,
  process: v.object({ pid: v.number(), shared: v.boolean() }),
};
const Delivery = {
  ...{ id: v.string(), text: v.string(), source: v.string() },
  purpose: v.picklist(['supplement', 'background']),
};

const StoredState: v.GenericSchema<unknown, State> = v.looseObject({
  phase: v.object({ name: v.literal('idle') }),
  pending: v.array(v.looseObject(Delivery)),
  sent: v.array(v.looseObject({ ...Delivery, sentAt: v.number(), isInDoubt: v.boolean() })),
  parts: v.array(v.string()),
});

export const VERSION_2 = v.object({ ...Owner, state: StoredState });

export const VERSION_1 = v.pipe(
  v.object({
    ...Owner,
    compacting: v.optional(v.boolean()),
    owed: v.optional(v.boolean()),
    parts: v.array(v.string()),
    sent: v.optional(v.object({ id: v.string(), text: v.string(), at: v.number() })),
  }),
  v.transform(({ compacting, owed, parts, sent, ...owner }) => {
    const { session } = owner;
    const common = { source: session.id, to: session.id, purpose: 'supplement', isInDoubt: true } as const;
    const state: State = {
      ...{ ...INITIAL_STATE, session, parts, isCompacting: compacting },
      owed: owed ? 'by-hook' : undefined,
      sent: sent ? [{ ...common, id: sent.id, text: sent.text, sentAt: sent.at }] : [],
    };
    return { ...owner, state: redactStored(state) };
  }),
);
