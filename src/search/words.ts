// What counts as a word. The index, the query and the highlighting all ask here, so that they cannot disagree.

/** In these scripts each character is a word, and a run of them is found as a phrase. */
const UNSPACED = String.raw`[\p{L}&&[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]]`;
const SPACED = String.raw`[[\p{L}\p{N}\p{M}]--${UNSPACED}]`;
/** A longer run, such as a hash, is taken in pieces. */
const WORD = new RegExp(`${SPACED}{1,64}|${UNSPACED}`, 'gv');
const ASCII_WORD = /[a-z\d]{1,64}/g;
const TWO_LETTERS_OF_A_WORD = new RegExp(`^${SPACED}{2}$`, 'v');
const TWO_OF_AN_ASCII_WORD = /^[a-z\d]{2}$/i;
const BEYOND_ASCII = /[\u0080-\u1fff\u2c00-\uffff]/;

const HUMP = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g;
const HUMP_HERE = new RegExp(HUMP, 'y');
const HUMPED_NAME = /\b[A-Za-z\d]+[A-Z][A-Za-z\d]*/g;
const PATH = /(?<![\w.@-])[\w.@-]*(?:[/\\][\w.@-]+)+/g;
const LONGEST_NAME = 64;

/** The alphabets, and the wide forms of ASCII. */
const FOLDABLE = /[\u00aa-\u1fff\uff01-\uff5e]/g;
const ACCENTS = /[\u0300-\u036f]/g;
/** Starts with the letters that Unicode does not take apart. */
const folded = new Map(Object.entries({ ø: 'o', Ø: 'o', ł: 'l', Ł: 'l', đ: 'd', Đ: 'd', ı: 'i', ς: 'σ' }));

function foldCharacter(character: string): string {
  let plain = folded.get(character);
  if (plain === undefined) {
    const bare = character.normalize('NFKD').replace(ACCENTS, '').toLowerCase();
    plain = bare.length === 1 ? bare : character;
    folded.set(character, plain);
  }
  return plain;
}

/** Without case or accents. Every character keeps its place, so a match in the result is a match in the text. */
export function fold(text: string): string {
  return text.replace(FOLDABLE, foldCharacter).toLowerCase();
}

export function wordsOf(text: string): string[] {
  const plain = fold(text);
  return plain.match(BEYOND_ASCII.test(plain) ? WORD : ASCII_WORD) ?? [];
}

/** `parseJsonLine` gives `jsonline` and `line`, so that a search by prefix finds a name from any of its humps. */
export function nameTailsOf(text: string): string[] {
  const tails: string[] = [];
  for (const name of new Set(text.replaceAll('_', ' ').match(HUMPED_NAME))) {
    if (name.length > LONGEST_NAME) continue;
    const lower = name.toLowerCase();
    let at = 0;
    for (const part of name.split(HUMP)) {
      if (at > 0) tails.push(lower.slice(at));
      at += part.length;
    }
  }
  return tails;
}

/** Each word of a path joined to the next, as one word: `src/cart.ts` gives `src·cart` and `cart·ts`. */
export function jointsOf(words: readonly string[]): string[] {
  return words.slice(1).map((word, index) => `${words[index]}·${word}`);
}

export function pathsIn(text: string): string[] {
  return text.match(PATH) ?? [];
}

export function startsWord(text: string, at: number): boolean {
  if (at === 0) return true;
  const pair = text.slice(at - 1, at + 1);
  // Unicode's classes take milliseconds to compile.
  if (!(BEYOND_ASCII.test(pair) ? TWO_LETTERS_OF_A_WORD : TWO_OF_AN_ASCII_WORD).test(pair)) return true;
  HUMP_HERE.lastIndex = at;
  return HUMP_HERE.test(text);
}
