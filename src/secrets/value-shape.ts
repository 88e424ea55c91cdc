import { isReference, isStandIn } from './stand-ins.ts';

/**
 * What a value looks like. The less a place says that a secret stands in it, the fewer shapes count there.
 *
 *     none      $TOKEN  config.key  changeme     number   48213907
 *     word      sunflower                        mixed    hunter2  Summer2024!
 *     name      blueHorse  blue_horse            random   q7Zx9Lm2Vb4N
 *     phrase    blue-horse-staple                spaced   blue horse
 */
export type Shape = 'none' | 'word' | 'name' | 'phrase' | 'number' | 'mixed' | 'random' | 'spaced';

export const RANDOM: readonly Shape[] = ['random'];
export const UNLIKE_WORDS: readonly Shape[] = [...RANDOM, 'mixed'];
export const UNLIKE_CODE: readonly Shape[] = [...UNLIKE_WORDS, 'phrase'];
export const UNSPACED: readonly Shape[] = [...UNLIKE_CODE, 'word', 'name', 'number'];
export const ANY_SHAPE: readonly Shape[] = [...UNSPACED, 'spaced'];

/** A value is judged by this much of its start. */
const JUDGED_LENGTH = 80;

const PIECE = /[A-Z]?[a-zß-ÿа-яё]+|[A-Z]{1,200}(?![a-z])|\d+/g;
const EXPRESSION = /^[&*!@]{0,2}([A-Za-z_]\w*)(?:[([<]|!\(|(?:[?!]?\.|::|->)[A-Za-z_$#])/;
const PATH = /^\/?[\w.@-]+(?:\/[\w.@*-]+)+\/?$|^\/[\w.-]+\/?$/;
const NUMBERED_NAME = /^[a-z]+[A-Z_][A-Za-z_]*\d$|^[A-Za-z]+[a-z]V\d$|^(?:token|key|secret|password|pwd?|pass)\d$/;

/** The words and numbers in a name, however it joins them. */
export function piecesOf(text: string): string[] {
  return text.match(PIECE) ?? [];
}

export function shapeOf(whole: string): Shape {
  const value = whole.slice(0, JUDGED_LENGTH);
  if (isGenerated(value)) return 'random';
  if (value.length < 3 || isReference(value) || isCode(value)) return 'none';
  if (/^\d+$/.test(value)) return 'number';
  const isSpaced = /\s/.test(value);
  if (!isSpaced && isRandom(value)) return 'random';
  const words = piecesOf(value).flatMap((piece) => (/\d/.test(piece) ? [] : piece.toLowerCase()));
  const hasDigits = /\d/.test(value);
  if (isStandIn(words, /\d\W{0,3}$/.test(value)) || PATH.test(value)) return 'none';
  if (isSpaced) return 'spaced';
  if (/[!#$%&*+=?@^~]/.test(value)) return 'mixed';
  const isJoined = /[a-z\d][A-Z]|_/.test(value);
  if (hasDigits && (!isJoined || /\d$/.test(value)) && !NUMBERED_NAME.test(value)) return 'mixed';
  if (value.includes('-')) return 'phrase';
  return isJoined || hasDigits ? 'name' : 'word';
}

/** Stricter than the shape `random`, which `getS3KeyV2Url` has too. */
export function isByChance(whole: string): boolean {
  const word = whole.slice(0, JUDGED_LENGTH);
  if (!/[A-Z]/.test(word) || !/[a-z]/.test(word) || !/[\d!#%*^]/.test(word)) return false;
  const isSayable = (piece: string): boolean =>
    /^.[a-z]{2}/.test(piece) && /[aeiouy]/i.test(piece) && !/[^aeiouy]{4}/i.test(piece);
  return piecesOf(word).filter(isSayable).join('').length < word.length * 0.55;
}

/** A password generator's symbols can make its work look like a variable or a call. */
function isGenerated(value: string): boolean {
  const isWhole =
    value.length >= 12 && /[!#$%&*(?@[^{|<]/.test(value) && !/\s|:\/\/|\$\{|\{\{|\.\.\.|\*\*\*|[)\]}>]$/.test(value);
  return isWhole && isByChance(value) && oddnessOf(value) >= value.length / 4;
}

/** Three words or more, none of them the short kind that joins `out-of-date`. */
export function isPassphrase(value: string): boolean {
  return /^[a-z]{3,}(?:-(?!(?:the|per|and|for|not)-)[a-z]{3,}){2,}$/i.test(value);
}

/** A call, an element, a member or a path, unless it is too random for one. */
function isCode(value: string): boolean {
  const head = EXPRESSION.exec(value)?.[1];
  if (head === undefined && !PATH.test(value)) return false;
  const parts = value.split(/[^A-Za-z\d]/);
  if (head === undefined) return parts.filter((part) => /^[a-z]{3,}$/.test(part)).join('').length > value.length / 3;
  return !isRandom(head) && !parts.some((part) => part.length >= 10 && isRandom(part));
}

function isRandom(value: string): boolean {
  return /^[\da-f-]{16,}$/i.test(value) || (value.length >= 6 && oddnessOf(value) >= Math.max(2, value.length / 8));
}

/** Words have vowels and several letters. Chance leaves lone letters, and digits between them. */
function oddnessOf(value: string): number {
  const pieces = piecesOf(value);
  const hasLowerCase = /[a-z]/.test(value);
  let oddness = 0;
  for (const [index, piece] of pieces.entries()) {
    if (/\d/.test(piece)) oddness += index < pieces.length - 1 ? 0.5 : 0;
    else if (piece.length === 1) oddness += 1;
    else if (/[b-df-hj-np-tv-xz]{5}/i.test(piece)) oddness += piece.length / 6;
    else if (piece.length === 2 || !/[aeiouyß-ÿа-яё]/i.test(piece) || (hasLowerCase && /^[A-Z]+$/.test(piece)))
      oddness += 0.5;
  }
  return oddness;
}
