// The sessions that took over a forgotten one's words: after a /clear, by its handoff, or by another heir's.
import { isOf } from '../../lifecycle/forget.ts';
import { contentOf, type SessionFile } from '../../lifecycle/session-files.ts';
import type { Sayings } from '../../transcript/sayings.ts';
import { type Transcript, type Utterances, utterancesOf } from './utterances.ts';

export interface Heirs {
  /** By id: what each said or saw by itself. */
  ownWords: Map<string, string[]>;
  /** The lines of the handoffs in their transcripts that only the forgotten session can have put there. */
  lines: string[];
}

interface Search {
  sayings: Sayings;
  files: SessionFile[];
  transcripts: Transcript[];
}

export async function heirsOf(id: string, own: Utterances, { sayings, files, transcripts }: Search): Promise<Heirs> {
  const namesIt = (file: SessionFile): boolean =>
    file.format !== 'text' && !isOf(file, id) && contentOf(file.path).includes(id);
  const direct = new Set(files.filter(namesIt).flatMap(({ session }) => session || []));
  for (const receiver of await receiversOf(id, own.startedAt, transcripts)) direct.add(receiver);

  const ownWords = new Map<string, string[]>();
  const suspects: string[] = [];
  const candidates = new Set(direct);
  // The set grows as it is walked.
  for (const candidate of candidates) {
    if (candidate === id) continue;
    const { said, seen, received, startedAt } = await utterancesOf(candidate, transcripts);
    const words = [...said, ...seen];
    const inherited = sayings.without(words);
    const lines = received.flatMap(({ text }) => inherited.linesIn(text));
    if (lines.length === 0 && !direct.has(candidate)) continue;
    ownWords.set(candidate, words);
    suspects.push(...lines);
    for (const receiver of await receiversOf(candidate, startedAt, transcripts)) candidates.add(receiver);
  }
  // One heir's own words reach the next in the same handoffs.
  const unclaimed = sayings.without([...ownWords.values()].flat());
  return { ownWords, lines: [...new Set(suspects)].filter((line) => unclaimed.areIn(line)) };
}

/** Those whose transcripts hold the address of one of its handoffs. */
async function receiversOf(id: string, since: number, transcripts: Transcript[]): Promise<string[]> {
  const receivers: string[] = [];
  for (const { id: other, location, modifiedAt, source } of transcripts) {
    if (other === id || modifiedAt < since) continue;
    if (await source.holds(location, `session ${id} -`).catch(() => false)) receivers.push(other);
  }
  return receivers;
}
