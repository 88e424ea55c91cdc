// Seeded, so that `npm test` tries the same inputs each time. `npm run test:fuzz` tries many more, from a new seed.
import fc from 'fast-check';
import { expect } from 'vitest';

export { SEED } from '../terminal/support/random-output.ts';

const VALUE = 'q7Zx9Lm2Vb4Nc8Rt6Yw1Hk3Jd5Fs0GpAe';
/** Each on lines of its own, so that what stands beside it cannot make it something else. */
export const SECRETS = [
  `ghp_${VALUE}`,
  `ghp_${VALUE.slice(0, 9)}\x1b[0m${VALUE.slice(9)}`,
  `DB_PASSWORD=${VALUE}`,
  `mysql -u app -p${VALUE}`,
  `postgres://app:${VALUE}@db/shop`,
  `Cookie: sid=${VALUE}`,
  `the password is ${VALUE}`,
].map((line) => `\x18\x07\n\n${line}\n\n`);

const CONTROLS = [
  '\x1b[2J',
  '\x1b[201~',
  '\x1b]52;c;eA==\x07',
  '\x9b31m',
  '\x9d0;x\x9c',
  '\x1bP',
  '\x1b',
  '\x07',
  '\b',
  '\0',
  '\r',
  '\x7f',
  '\u202e',
];
const MARKUP = [...'"\'`\\<>[](){}*#|:=-@$\n\t ', '```', '\ud83d', '🙂', '漢', '\u2028', '__proto__', 'constructor'];

/** Text of the given pieces, among control sequences, secrets, markup and noise. */
export function hostileText(pieces = []) {
  const piece = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom('Never skip the tests. ', ...pieces) },
    { weight: 2, arbitrary: fc.constantFrom(...MARKUP) },
    fc.constantFrom(...CONTROLS),
    fc.constantFrom(...SECRETS),
    fc.string({ unit: 'binary', maxLength: 6 }),
    fc.tuple(fc.constantFrom('word ', 'line\n', ...MARKUP), fc.nat(900)).map(([unit, times]) => unit.repeat(times)),
  );
  return fc.array(piece, { maxLength: 14 }).map((all) => all.join(''));
}

/** Every string in the output, at any depth. */
export function expectHarmless(output) {
  const strings = [];
  JSON.stringify(output, (_name, value) => {
    if (typeof value === 'string') strings.push(value);
    return value;
  });
  expect(strings.filter((text) => /[^\P{Cc}\t\n]|[\u202a-\u202e]/u.test(text))).toEqual([]);
  expect(strings.filter((text) => text.includes(VALUE.slice(0, 8)) || text.includes(VALUE.slice(-8)))).toEqual([]);
}
