import { expect, it } from 'vitest';
import { widthOf } from '../../src/text/cell-widths.ts';
import { cellsOf, clipped } from '../../src/text/rows.ts';

it('measures every sign as the terminal does, with or without the short cut', () => {
  const signs = Array.from({ length: 0x3000 }, (_, code) => String.fromCodePoint(code + 0x20));
  const texts = signs.flatMap((sign) => [`a${sign}${sign}`, `${sign}\ufe0f`]);
  expect(texts.filter((text) => cellsOf(text) !== widthOf(text))).toEqual([]);
});

it.each([
  ['total', 5, 'total'],
  ['totals', 5, 'tota…'],
  ['▶ two\nlines', 8, '▶ two l…'],
  ['total', 1, '…'],
  ['total', 0, ''],
  ['支付网关', 8, '支付网关'],
  ['支付网关', 6, '支付…'],
  ['支付网关', 0, ''],
  ['e\u0301e\u0301e\u0301', 2, 'e\u0301…'],
])('clips %j to %i cells as %j', (text, width, expected) => {
  expect(clipped(text, width)).toBe(expected);
});
