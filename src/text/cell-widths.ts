// How many cells text takes. xterm's own tables are from Unicode 6; the agents lay out by whole emoji, in today's Unicode.
import type { IUnicodeVersionProvider } from '@xterm/headless';
import { eastAsianWidth } from 'get-east-asian-width';

const Kind = { narrow: 1, wide: 2, mark: 3, textEmoji: 4, wideEmoji: 5, skinTone: 6, flagHalf: 7 } as const;
/** What the cell being built can still take in. */
const Open = { nothing: 0, emoji: 1, joinedEmoji: 2, flag: 3 } as const;

const ZERO_WIDTH_JOINER = 0x200d;
const EMOJI_PRESENTATION = 0xfe0f;
const LAST_CODE_POINT = 0x10ffff;

/** Filled as characters are met; untouched pages cost no memory. */
const kinds = new Uint8Array(LAST_CODE_POINT + 1);

function classify(code: number): number {
  const character = String.fromCodePoint(code);
  if (/(?!\xad)[\p{Mn}\p{Me}\p{Cf}]|[\u1160-\u11ff]/u.test(character)) return Kind.mark;
  if (/\p{Regional_Indicator}/u.test(character)) return Kind.flagHalf;
  if (/\p{Emoji_Modifier}/u.test(character)) return Kind.skinTone;
  const isWide = eastAsianWidth(code) === 2;
  if (/\p{Emoji}/u.test(character)) return isWide ? Kind.wideEmoji : Kind.textEmoji;
  return isWide ? Kind.wide : Kind.narrow;
}

function kindOf(code: number): number {
  kinds[code] ||= classify(code);
  return kinds[code] ?? Kind.narrow;
}

// xterm's packing: the lowest bit joins the character to the cell before, and the next two are the cell's width.
const newCell = (width: number, open: number): number => (open << 3) | (width << 1);
const sameCell = (width: number, open: number): number => newCell(width, open) | 1;
const widthIn = (properties: number): number => (properties >> 1) & 3;

function charProperties(code: number, preceding: number): number {
  // Digits, # and * can become keycaps.
  if (code < 0x7f) return newCell(1, (code >= 0x30 && code <= 0x39) || code === 0x23 || code === 0x2a ? Open.emoji : 0);
  const width = widthIn(preceding);
  const open = preceding >> 3;
  const kind = kindOf(code);
  switch (kind) {
    case Kind.mark:
      if (open !== Open.emoji) return sameCell(width, Open.nothing);
      if (code === ZERO_WIDTH_JOINER) return sameCell(width, Open.joinedEmoji);
      return sameCell(code === EMOJI_PRESENTATION ? 2 : width, Open.emoji);
    case Kind.flagHalf:
      return open === Open.flag ? sameCell(2, Open.nothing) : newCell(1, Open.flag);
    case Kind.skinTone:
      return open === Open.emoji ? sameCell(2, Open.emoji) : newCell(2, Open.emoji);
    case Kind.textEmoji:
    case Kind.wideEmoji:
      return open === Open.joinedEmoji ? sameCell(2, Open.emoji) : newCell(kind === Kind.wideEmoji ? 2 : 1, Open.emoji);
    default:
      return newCell(kind === Kind.wide ? 2 : 1, Open.nothing);
  }
}

/** Control characters take none. */
export function widthOf(text: string): number {
  let cells = 0;
  let preceding = 0;
  for (const character of text.replace(/\p{Cc}/gu, '')) {
    const properties = charProperties(character.codePointAt(0) ?? 0, preceding);
    cells += widthIn(properties) - (properties & 1 ? widthIn(preceding) : 0);
    preceding = properties;
  }
  return cells;
}

export const CELL_WIDTHS: IUnicodeVersionProvider = {
  version: 'emoji clusters',
  charProperties,
  wcwidth: (code) => widthIn(charProperties(code, 0)) as 0 | 1 | 2,
};
