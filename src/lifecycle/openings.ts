// A handoff that one launch leaves for another that it starts. As a first prompt, it would set the agent to work.
import * as v from 'valibot';
import { Records } from '../store/records.ts';

/** Holds the id, for the launch that is started. */
const OPENING_VARIABLE = 'HANDOFF_OPENING';

const StoredOpening = v.object({ id: v.string(), text: v.string(), source: v.string(), offer: v.string() });

export type OpeningHandoff = v.InferOutput<typeof StoredOpening>;

export const openings = new Records<OpeningHandoff>('openings', { 1: StoredOpening });

/** Returns the variables by which the launch finds it. */
export function leaveOpening(opening: OpeningHandoff): NodeJS.ProcessEnv {
  openings.write(opening.id, opening);
  return { [OPENING_VARIABLE]: opening.id };
}

/** Once only, since all that the agent starts inherits the variable. */
export function takeOpening(): OpeningHandoff | undefined {
  const id = process.env[OPENING_VARIABLE];
  const opening = id === undefined ? undefined : openings.read(id);
  return opening && openings.take(opening.id) ? opening : undefined;
}
