import { distance } from 'fastest-levenshtein';

/** Edit distance is quadratic, so long texts are compared by this much of each end. */
const COMPARED_END = 300;
const NEGATION = /\b(?:not|no|never|don['’]?t)\b/g;
const NAME = /\b\w+(?:[./_]\w+)+/g;
const FILLER = new Set(
  `the and for with that this these those from into onto then than also just now not don never always please can could
  should would will must need needs use using make sure you your our are was were has have had its all any but out
  let lets still next later after before when todo remember forget actually instead afterwards unfinished`.split(/\s+/),
);

export function normalised(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}'’]+/gu, ' ')
    .trim();
}

/** A text made ready to be compared with many others. */
export interface Likeness {
  letters: string;
  /** What must agree exactly: "merge 36" is not "merge 37", nor "a.ts" "b.ts", however few keystrokes apart they are. */
  distinctions: string;
  length: number;
}

export function likenessOf(text: string): Likeness {
  const ends = text.length > 2 * COMPARED_END ? `${text.slice(0, COMPARED_END)} ${text.slice(-COMPARED_END)}` : text;
  const letters = normalised(ends) || ends;
  const distinctions = `${letters.match(/\d+/g)} ${letters.match(NEGATION)?.length} ${ends.match(NAME)}`;
  return { letters, distinctions, length: ends === text ? letters.length : text.length };
}

/** From 0, nothing in common, to 1, the same. */
export function similarity(a: Likeness, b: Likeness): number {
  return 1 - distance(a.letters, b.letters) / Math.max(a.letters.length, b.letters.length, 1);
}

export function nearlySame(a: Likeness, b: Likeness, threshold: number): boolean {
  if (Math.min(a.length, b.length) < Math.max(a.length, b.length) * threshold) return false;
  return a.distinctions === b.distinctions && similarity(a, b) >= threshold;
}

/** The words that say what a text is about, roughly stemmed so that "added" meets "add". */
export function topicWords(text: string): Set<string> {
  const words = text.toLowerCase().match(/\p{L}{3,}|\d+/gu) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)).map(stem));
}

function stem(word: string): string {
  if (word.length <= 3 || word < 'a') return word;
  const bare = word.replace(/(?<=...)(?:ing|e[ds]?|s)$/, '');
  return bare.length > 3 && bare.at(-1) === bare.at(-2) ? bare.slice(0, -1) : bare;
}

/** The share of `topic` that `words` mention, from 0 to 1. It is 0 if they miss one of its numbers. */
export function coverage(topic: ReadonlySet<string>, words: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of topic) {
    if (words.has(word)) shared++;
    else if (/^\d/.test(word)) return 0;
  }
  return topic.size === 0 ? 0 : shared / topic.size;
}
