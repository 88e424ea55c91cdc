// Each word of a document is indexed once, in the tier that says how much it tells of that document. BM25 would
// work that out at every keystroke, from every place where the word stands: millions, for a short prefix.
import { basename } from 'node:path';
import type { Document, Voice } from '../entry.ts';
import { jointsOf, nameTailsOf, pathsIn, wordsOf } from '../words.ts';

export const TIERS = [
  { name: 'title', weight: 1 },
  { name: 'place', weight: 0.7 },
  { name: 'file', weight: 0.55 },
  { name: 'theme', weight: 0.5 },
  { name: 'asked', weight: 0.4 },
  { name: 'mentioned', weight: 0.25 },
] as const;
type TierName = (typeof TIERS)[number]['name'];

/** The first tiers hold names: the title, the project and branch, and the files changed. */
export const NAME_TIERS = 3;
/** A row of the `words` table is `tier × IDS_PER_TIER + id`, so that a search of names alone can stop early. */
export const IDS_PER_TIER = 2 ** 26;

/** A word said this often is one of the things that the session is about. */
const THEME_FROM = 5;
/** In a longer run of letters, such as a name from the code, nobody expects a slip to be forgiven. */
const PLAIN_WORD = /^\p{L}{3,16}$/u;
const NAME_WORD = /^\p{L}{3,31}$/u;

/** Where a misspelt word is looked for. */
export const SCOPES = ['names', 'text'] as const;
export type Scope = (typeof SCOPES)[number];

export interface Wording {
  /** The distinct words of each tier. */
  tiers: string[][];
  /** Every word, in order. */
  sequence: string;
  /** Those of its paths. */
  joints: string[];
  /** The words that a typo may have meant. */
  spellings: Record<Scope, string[]>;
}

export function wordingOf({ entry, passages }: Document): Wording {
  const textOf = (isWanted: (voice: Voice) => boolean): string =>
    passages.flatMap(([voice, text]) => (isWanted(voice) ? text : [])).join('\n');
  const withTails = (text: string): string[] => [...wordsOf(text), ...nameTailsOf(text)];
  const place = `${basename(entry.directory)} ${entry.branch ?? ''}`;
  const whole = `${entry.title}\n${place}\n${textOf(() => true)}`;
  const sequence = wordsOf(whole);
  const counts = new Map<string, number>();
  for (const word of sequence) counts.set(word, (counts.get(word) ?? 0) + 1);

  const candidates: Record<TierName, string[]> = {
    title: withTails(entry.title),
    place: withTails(place),
    file: withTails(textOf((voice) => voice === 'file')),
    theme: [...counts.keys()].filter((word) => (counts.get(word) ?? 0) >= THEME_FROM),
    asked: withTails(textOf((voice) => voice === 'user')),
    mentioned: [...counts.keys(), ...nameTailsOf(whole), ...wordsOf(entry.sessionId ?? '')],
  };
  const placed = new Set<string>();
  const tiers = TIERS.map(({ name }) => candidates[name].filter((word) => !placed.has(word) && placed.add(word)));
  const names = tiers
    .slice(0, NAME_TIERS)
    .flat()
    .filter((word) => NAME_WORD.test(word));
  const text = tiers
    .slice(NAME_TIERS)
    .flat()
    .filter((word) => counts.has(word) && PLAIN_WORD.test(word));
  const joints = [...new Set(pathsIn(whole))].flatMap((path) => jointsOf(wordsOf(path)));
  return { tiers, sequence: sequence.join(' '), joints, spellings: { names, text } };
}
