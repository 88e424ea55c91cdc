// Each word and joint of a document is indexed once, in the tier that says how much it tells of that document. BM25
// would work that out at every keystroke, from every place where the word stands: millions, for a short prefix.
import { basename } from 'node:path';
import { type Document, VOICES, type Voice } from '../entry.ts';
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
const TIER = Object.fromEntries(TIERS.map(({ name }, tier) => [name, tier])) as Record<TierName, number>;

/** The first tiers hold names: the title, the project and branch, and the files changed. */
export const NAME_TIERS = 3;
/** A row of `words` or `paths` is `tier × IDS_PER_TIER + id`, so that a search of names alone can stop early. */
export const IDS_PER_TIER = 2 ** 26;

/** A word said this often is one of the things that the session is about. */
const THEME_FROM = 5;
/** In a longer run of letters, such as a name from the code, nobody expects a slip to be forgiven. */
const PLAIN_WORD = /^\p{L}{3,16}$/u;
const NAME_WORD = /^\p{L}{3,31}$/u;

/**
 * Words in every tier start with the same letter or two, so a prefix that short would find each document several
 * times. It is indexed as a stub instead: a word of its own, in the best of those tiers alone.
 */
export const LONGEST_STUB = 2;

export function stubOf(prefix: string): string {
  return `${prefix}·`;
}

/** Where a misspelt word is looked for. */
export const SCOPES = ['names', 'text'] as const;
export type Scope = (typeof SCOPES)[number];
/** Such a word is looked up by this many of its first letters, among which one slip is forgiven. */
export const OPENING = 4;

/** Words are set apart by spaces. */
export interface Wording {
  /** The distinct words of each tier, and its stubs. */
  tiers: string[];
  /** Every word, in order. */
  sequence: string;
  /** The distinct joints of paths in each tier. */
  joints: string[];
  /** The words that a typo may have meant. */
  spellings: Record<Scope, string[]>;
}

interface WordRecord {
  word: string;
  /** How often it stands as a word of its own, and not as the tail of a name. */
  count: number;
  tier: number;
}

type Claim = [tier: number, words: readonly string[]];

export function wordingOf({ entry, passages }: Document): Wording {
  const textOf = (...wanted: Voice[]): string =>
    passages
      .filter(({ voice }) => wanted.includes(voice))
      .map(({ text }) => text)
      .join('\n');
  const withTails = (text: string): string[] => wordsOf(text).concat(nameTailsOf(text));
  const place = `${entry.project?.name ?? ''} ${basename(entry.directory)} ${entry.branch ?? ''}`;
  const said = `${entry.title}\n${place}\n${textOf(...VOICES.filter((voice) => voice !== 'output'))}`;
  const printed = textOf('output');
  const whole = `${said}\n${printed}`;
  const [saidWords, printedWords] = [wordsOf(said), wordsOf(printed)];
  const inTiers = (split: (text: string) => string[]): Claim[] => [
    [TIER.title, split(entry.title)],
    [TIER.place, split(place)],
    [TIER.file, split(textOf('file'))],
    [TIER.asked, split(textOf('user'))],
  ];

  const tiers = TIERS.map((): string[] => []);
  const spellings: Wording['spellings'] = { names: [], text: [] };
  const mentioned = nameTailsOf(whole).concat(wordsOf(entry.sessionId ?? ''));
  for (const { word, count, tier } of recordsOf(saidWords, printedWords, [
    ...inTiers(withTails),
    [TIER.mentioned, mentioned],
  ])) {
    tiers[tier]?.push(word);
    if (tier < NAME_TIERS && NAME_WORD.test(word)) spellings.names.push(word);
    if (tier >= NAME_TIERS && count > 0 && PLAIN_WORD.test(word)) spellings.text.push(word);
  }
  const joints = TIERS.map((): string[] => []);
  for (const { word, tier } of recordsOf(jointsIn(said), jointsIn(printed), inTiers(jointsIn)))
    joints[tier]?.push(word);
  const spaced = (words: readonly string[]): string => words.join(' ');
  return {
    tiers: withStubs(tiers).map(spaced),
    sequence: spaced(saidWords.concat(printedWords)),
    joints: joints.map(spaced),
    spellings,
  };
}

function jointsIn(text: string): string[] {
  return pathsIn(text).flatMap((path) => jointsOf(wordsOf(path)));
}

/** One record for each word, in the best tier that it has a claim to. Looking a word up is most of the work. */
function recordsOf(
  said: readonly string[],
  printed: readonly string[],
  claims: readonly Claim[],
): Iterable<WordRecord> {
  const records = new Map<string, WordRecord>();
  const recordOf = (word: string): WordRecord => {
    let record = records.get(word);
    if (!record) {
      record = { word, count: 0, tier: TIER.mentioned };
      records.set(word, record);
    }
    return record;
  };
  for (const record of said.map(recordOf)) if (++record.count === THEME_FROM) record.tier = TIER.theme;
  // However often a tool prints a word, it is only mentioned.
  for (const word of printed) recordOf(word).count++;
  for (const [tier, words] of claims) {
    for (const record of words.map(recordOf)) record.tier = Math.min(record.tier, tier);
  }
  return records.values();
}

function withStubs(tiers: readonly string[][]): string[][] {
  const placed = new Set<string>();
  return tiers.map((words) => {
    const stubs: string[] = [];
    for (const word of words) {
      for (let length = Math.min(LONGEST_STUB, word.length - 1); length > 0; length--) {
        const prefix = word.slice(0, length);
        // So, then, are the shorter ones.
        if (placed.has(prefix)) break;
        placed.add(prefix);
        stubs.push(stubOf(prefix));
      }
    }
    return words.concat(stubs);
  });
}
