import { hostname } from 'node:os';
import { AGENTS } from '../../../agents/registry.ts';
import type { HandoffOrigin, Item } from '../../../handoff/model.ts';
import { type RenderOptions, renderHandoff } from '../../../handoff/render/render.ts';
import { newHandoffId } from '../../../lifecycle/compose.ts';
import type { Delivery } from '../../../lifecycle/state.ts';

/** `agent` is an id. */
type Session = Pick<HandoffOrigin, 'sessionId' | 'agent' | 'directory'>;

export function originOf({ sessionId, agent, directory }: Session): HandoffOrigin {
  const name = AGENTS.find(({ id }) => id === agent)?.name ?? agent;
  return { machine: hostname().split('.', 1)[0] ?? '', agent: name, sessionId, directory, transcript: '' };
}

/** A few items go to the agent as a handoff that holds nothing else, and so are confirmed like any other. */
export function handoffOfItems(
  items: Item[],
  from: Session,
  wording: Pick<RenderOptions, 'purpose' | 'briefing'>,
): Pick<Delivery, 'id' | 'text' | 'source'> {
  const id = newHandoffId();
  const options = { ...wording, id, now: new Date(), budget: Number.POSITIVE_INFINITY, receiver: 'this session' };
  return { id, source: from.sessionId, text: renderHandoff({ origin: originOf(from), items }, options).text };
}
