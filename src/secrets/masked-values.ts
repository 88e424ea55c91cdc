// The values that the user has masked by hand. Each is a file that holds a salted hash of it, and never the value.
import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { directories } from '../platform/directories.ts';
import { Failure, messageOf, orUndefined } from '../platform/failure.ts';
import { parseObject } from '../platform/json.ts';
import { OPENING_LENGTH, Openings, openingOf } from './openings.ts';
import type { Span } from './rule.ts';

const FORMAT_VERSION = 1;
const LONGEST_VALUE = 4000;
const FOLDER = join(directories.data, 'masked');

interface Mask {
  salt: string;
  opening: number;
  length: number;
  hash: string;
}

export interface Masks {
  all: Mask[];
  openings: Openings;
}

const hashOf = (salt: string, value: string): string => createHash('sha256').update(salt).update(value).digest('hex');
const isMaskOf = ({ length, salt, hash }: Mask, value: string): boolean =>
  length === value.length && hashOf(salt, value) === hash;
const pathOf = ({ salt }: Mask): string => join(FOLDER, `${salt}.json`);

export function readMasks(): Masks {
  const names = orUndefined(() => readdirSync(FOLDER).sort()) ?? [];
  const all = names.flatMap((name): Mask[] => {
    const { version, opening, length, hash } =
      parseObject(orUndefined(() => readFileSync(join(FOLDER, name), 'utf8')) ?? '') ?? {};
    const isWhole = typeof opening === 'number' && typeof length === 'number' && typeof hash === 'string';
    return version === FORMAT_VERSION && isWhole ? [{ salt: name.replace(/\.json$/, ''), opening, length, hash }] : [];
  });
  const openings = new Openings();
  for (const { opening, length } of all) openings.add(opening, length);
  return { all, openings };
}

export function maskedIn(text: string, { all, openings }: Masks): Span[] {
  return openings.find(text, (candidate) => all.some((mask) => isMaskOf(mask, candidate)));
}

export function storeMask(value: string): void {
  if (value.length < OPENING_LENGTH || value.length > LONGEST_VALUE) {
    throw new Failure(`A value to mask must have ${OPENING_LENGTH} to ${LONGEST_VALUE} characters.`);
  }
  if (readMasks().all.some((mask) => isMaskOf(mask, value))) return;
  const salt = randomUUID();
  const stored = { opening: openingOf(value), length: value.length, hash: hashOf(salt, value) };
  try {
    mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
    writeFileSync(pathOf({ salt, ...stored }), `${JSON.stringify({ version: FORMAT_VERSION, ...stored })}\n`, {
      mode: 0o600,
    });
  } catch (error) {
    throw new Failure(`Cannot write to ${FOLDER}: ${messageOf(error)}. The value is not masked.`);
  }
}

/** False if it was not masked. */
export function removeMask(value: string): boolean {
  const masks = readMasks().all.filter((mask) => isMaskOf(mask, value));
  for (const mask of masks) rmSync(pathOf(mask));
  return masks.length > 0;
}
