// Quick, rough measures of how alike two words are, for choosing the few that deserve an exact one.

/** A set of letters is a small integer. Letters of different scripts share its bits, which only lengthens a shortlist. */
const BITS = 30;

/** 0 past the end, and for no letter. */
export function letterAt(word: string, at: number): number {
  return at < word.length ? 1 + (word.charCodeAt(at) % (BITS - 1)) : 0;
}

/** The set of a word's first letters. */
export function lettersOf(word: string, count: number): number {
  let letters = 0;
  for (let at = Math.min(count, word.length) - 1; at >= 0; at--) letters |= 1 << letterAt(word, at);
  return letters;
}

export function bitsIn(set: number): number {
  let count = 0;
  for (let rest = set; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** Counts how many of the neighbouring letters in `typed` are neighbours in a word too, in either order. */
export function pairCounter(typed: string): (word: string) => number {
  // For each pair of letters, the set of the places in `typed` where it stands.
  const places = new Int32Array(BITS * BITS);
  for (let at = 1; at < typed.length; at++) {
    const [first, second] = [letterAt(typed, at - 1), letterAt(typed, at)];
    for (const pair of [first * BITS + second, second * BITS + first]) (places[pair] as number) |= 1 << at;
  }
  return (word) => {
    let shared = letterAt(typed, 0) === letterAt(word, 0) ? 1 : 0;
    for (let at = 1; at < word.length; at++)
      shared |= places[letterAt(word, at - 1) * BITS + letterAt(word, at)] as number;
    return bitsIn(shared);
  };
}
