import { Failure, messageOf } from '../../failure.ts';
import { draftPrompt, parseDraft } from '../../handoff/draft.ts';
import type { Handoff, Item } from '../../handoff/model.ts';

/** A native summary takes about half a minute; a draft that takes four times that is not coming. */
const PATIENCE_SECONDS = 120;

export type Fork = (prompt: string, signal: AbortSignal) => Promise<string>;

/** Asks the session's own model for what extraction cannot find. Any trouble is a `Failure` that says what it was. */
export async function requestDraft(
  fork: Fork,
  { handoff, focus }: { handoff: Handoff; focus?: string },
  cancelled: AbortSignal = new AbortController().signal,
): Promise<Item[]> {
  const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
  try {
    return parseDraft(await fork(draftPrompt(handoff, focus), AbortSignal.any([cancelled, timeout])));
  } catch (error) {
    const cause = timeout.aborted ? `it took more than ${PATIENCE_SECONDS} seconds` : messageOf(error);
    throw new Failure(`No draft from the model: ${cause.replace(/\.$/, '')}.`);
  }
}
