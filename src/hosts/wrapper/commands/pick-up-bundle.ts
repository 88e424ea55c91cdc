import { findHandoff } from '../../../handoff/render/parse.ts';
import { newHandoffId } from '../../../lifecycle/compose.ts';
import { Failure } from '../../../platform/failure.ts';
import { loadBundle } from '../../../share/load-bundle.ts';
import { asDelivery, parsePickUp, pickUp } from '../../../share/pick-up.ts';
import type { SessionContext } from '../live/session-context.ts';
import { addToConversation } from './add-to-conversation.ts';

/** Adds a bundle to the running conversation and sets the agent to work on it. `typed` is `BUNDLE [--apply]`. */
export async function pickUpBundle(context: SessionContext, typed: string): Promise<string> {
  const { settings, live, project } = context;
  const { given, apply } = parsePickUp(typed);
  if (given === '') throw new Failure('Name a slug or a folder, or paste a handoff.');
  const directory = live.conversation?.session.directory ?? project;
  const { text, news } = await pickUp(loadBundle(given, settings, directory), directory, apply);
  const id = newHandoffId();
  const notice = ['Picked up the handoff.', news].filter(Boolean).join(' ');
  const source = findHandoff(text)?.origin.sessionId ?? '';
  await addToConversation(context, { id, text: asDelivery(text, id), source, offer: notice, continues: true });
  return notice;
}
