// Lines with secrets and lines without, model-written. A secret stands as {kind}, and is invented when a line is read.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { redact } from '../../src/secrets/redact.ts';

const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const MIXED = `${LOWER}${LOWER.toUpperCase()}0123456789`;

function invent(kind, seed) {
  const bytes = createHash('shake256', { outputLength: 120 }).update(seed).digest();
  let used = 0;
  const pick = (choices, count) =>
    Array.from({ length: count }, () => choices[bytes[used++] % choices.length]).join('');
  const word = () => [1, 2, 3].map(() => pick('bdfglmnprstv', 1) + pick('aeiou', 1)).join('');
  const hex = bytes.toString('hex');
  return {
    password: () => pick(MIXED, 12) + pick('23456789', 1) + pick(MIXED, 1),
    symbols: () => `${pick(MIXED, 6)}${pick('!#%^*', 1)}${pick(MIXED, 5)}${pick('!#@+', 1)}${pick(MIXED, 4)}`,
    human: () => `${pick('BDFMT', 1)}a${word()}20${pick('12', 2)}!`,
    plain: () => `${word()}${pick('lmnr', 1)}et`,
    words: () => `${word()}-${word()}-${word()}`,
    token: () => pick(MIXED, 36),
    hex: () => hex.slice(0, 32),
    uuid: () => hex.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5'),
    base64: () => bytes.toString('base64', 0, 32),
    blob: () => bytes.toString('base64'),
  }[kind]();
}

export function linesOf(name) {
  const text = readFileSync(join(import.meta.dirname, 'samples', `${name}.txt`), 'utf8');
  return text
    .trimEnd()
    .split('\n')
    .map((line) => line.replaceAll(' ⏎ ', '\n'));
}

export function filled(line, seed = 0) {
  const values = [];
  const text = line.replace(/\{(password|symbols|human|plain|words|token|hex|uuid|base64|blob)\}/g, (_, kind) => {
    values.push(invent(kind, `${seed} ${values.length} ${line}`));
    return values.at(-1);
  });
  return { text, values };
}

/** Whether any six characters of a value are left in a row. */
export function shows(text, value) {
  return [...value.slice(5)].some((_, index) => text.includes(value.slice(index, index + 6)));
}

export function leaks(line, seed) {
  const { text, values } = filled(line, seed);
  return values.some((value) => shows(redact(`Before\n${text}\nAfter`), value));
}
