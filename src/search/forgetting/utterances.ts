import { AGENTS, loadSources } from '../../agents/registry.ts';
import { Journal } from '../../handoff/edits/journal.ts';
import type { Handoff } from '../../handoff/model.ts';
import { ReceivedHandoffs } from '../../handoff/received-handoffs.ts';
import { type FoundHandoff, findHandoff } from '../../handoff/render/parse.ts';
import { HandoffTracker } from '../../handoff/tracker.ts';
import { isOpeningContext } from '../../memory/opening.ts';
import { stringsIn } from '../../platform/json.ts';
import type { HandoffOptions } from '../../settings/handoff-options.ts';
import type { SessionEvent } from '../../transcript/events.ts';
import { openSession } from '../../transcript/open-session.ts';
import type { SessionInfo, SessionSource } from '../../transcript/session-source.ts';
import type { StepKind } from '../reading/turns.ts';
import { type Digest, findDigest, sessionKey } from '../record/digests.ts';
import { turnsIn } from '../record/turn-record.ts';

export interface Transcript extends SessionInfo {
  source: SessionSource;
}

/** The texts of one session, from its transcript and its digest: either may be gone. */
export interface Utterances {
  /** What the user and the agent said and did, and how commands failed. */
  said: string[];
  /** What else it came across by itself: files, output, and the names of its own places. */
  seen: string[];
  /** What memory told it at its start. */
  remembered: string[];
  /** The handoffs that it was given, its own included. */
  received: FoundHandoff[];
  digested?: Pick<Digest, 'entry' | 'handoff'>;
  directory?: string;
  /** In milliseconds since the epoch; 0 if that is not known. */
  startedAt: number;
}

const NOT_ITS_WORDS: SessionEvent['type'][] = ['injected', 'instructions', 'compaction'];
/** The text of these is what a tool gave back. */
const OUTPUT_STEPS: StepKind[] = ['command', 'tool', 'read'];
/** More than any handoff quotes of one text. */
const LONGEST_TEXT = 20_000;

export const digestKeysOf = (id: string): string[] => AGENTS.map((agent) => sessionKey({ agent: agent.id, id }));

export async function listTranscripts(): Promise<Transcript[]> {
  const lists = (await loadSources()).map(async (source) =>
    (await source.list(process.env)).map((info) => ({ ...info, source })),
  );
  return (await Promise.all(lists)).flat();
}

export async function utterancesOf(id: string, transcripts: Transcript[]): Promise<Utterances> {
  const found: Utterances = { said: [], seen: [], remembered: [], received: [], startedAt: 0 };
  const handoffs = new ReceivedHandoffs();
  const take = (read: SessionEvent): void => {
    found.startedAt ||= read.at ?? 0;
    if (read.type === 'injected' && isOpeningContext(read.text)) found.remembered.push(read.text);
    for (const event of handoffs.sort(read)) {
      const handoff = event.type === 'injected' && findHandoff(event.text);
      if (handoff) found.received.push(handoff);
      if (NOT_ITS_WORDS.includes(event.type)) continue;
      const { type, source, output = '', ...said } = event as SessionEvent & { output?: string };
      found.said.push(...stringsIn(said));
      found[event.type === 'command' && event.outcome !== 'passed' ? 'said' : 'seen'].push(output);
    }
  };
  for (const { location, source, title } of transcripts.filter((each) => each.id === id)) {
    // What could be read of a damaged one is still of use.
    const session = await openSession(location, [source], { longestText: LONGEST_TEXT }).catch(() => undefined);
    await session?.advance(take).catch(() => {});
    const { directory, labels } = session?.progress() ?? {};
    found.directory ??= directory;
    found.said.push(title ?? '', labels?.title ?? '');
    found.seen.push(location, directory ?? '');
  }
  const isRead = found.startedAt > 0;
  for (const { entry, handoff, record } of digestKeysOf(id).flatMap((key) => findDigest(key) ?? [])) {
    found.digested = { entry, handoff };
    found.directory ??= entry.directory;
    for (const { steps } of isRead ? [] : turnsIn(record)) {
      for (const { kind, head, text, failed } of steps) {
        found.said.push(head);
        found[OUTPUT_STEPS.includes(kind) && !failed ? 'seen' : 'said'].push(text);
      }
    }
  }
  return found;
}

/** As its transcript gives it now, and so without what has been forgotten. Nothing if that is gone. */
export async function handoffOf(
  id: string,
  transcripts: Transcript[],
  options: HandoffOptions,
): Promise<Handoff | undefined> {
  const found = transcripts.find((each) => each.id === id);
  if (!found) return undefined;
  const { earlier } = Journal.ofSession(id);
  const tracker = new HandoffTracker({ transcript: found.location, earlier, sources: [found.source], options });
  await tracker.catchUp().catch(() => {});
  return tracker.handoff({ type: 'no-repository' });
}
