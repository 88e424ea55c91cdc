import type { BriefRequest } from '../../agents/link/agent-link.ts';
import { Failure, messageOf } from '../../platform/failure.ts';
import { safeText } from '../../secrets/redact.ts';
import type { Handoff } from '../model.ts';
import { clipped } from '../render/quoting.ts';
import { itemsOfBrief, type KeptBrief } from './brief.ts';
import { parseBrief } from './brief-reply.ts';
import { briefRequest } from './brief-request.ts';

/** A native summary takes about half a minute; a brief that takes three times that is not coming. */
const TIMEOUT_SECONDS = 90;
const LONGEST_CAUSE = 160;

export type AskModel = (request: BriefRequest, signal: AbortSignal) => Promise<string>;

/** Asks the session's own model for the brief. Any trouble is a `Failure` that says what it was. */
export async function requestBrief(
  ask: AskModel,
  { handoff, focus }: { handoff: Handoff; focus?: string },
  cancelled: AbortSignal = new AbortController().signal,
): Promise<KeptBrief> {
  const overdue = new AbortController();
  const timer = setTimeout(() => overdue.abort(), TIMEOUT_SECONDS * 1000);
  const signal = AbortSignal.any([cancelled, overdue.signal]);
  // An agent that has hung does not answer an abort either.
  const aborted = new Promise<never>((_resolve, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason)),
  );
  try {
    const reply = await Promise.race([ask(briefRequest(handoff, focus), signal), aborted]);
    const { position = { turn: 0, record: '' } } = handoff;
    return { items: itemsOfBrief(parseBrief(reply), handoff), position, focus };
  } catch (error) {
    const cause = overdue.signal.aborted ? `it took more than ${TIMEOUT_SECONDS} seconds` : messageOf(error);
    throw new Failure(`No brief from the model: ${clipped(safeText(cause), LONGEST_CAUSE).replace(/\.$/, '')}.`);
  } finally {
    clearTimeout(timer);
  }
}
