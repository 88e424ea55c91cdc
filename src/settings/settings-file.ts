import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ParseError, parse as parseJsonc } from 'jsonc-parser';
import { directories } from '../platform/directories.ts';
import { Failure, messageOf } from '../platform/failure.ts';
import { isObject } from '../platform/json.ts';
import { decodeText } from '../text/decode-text.ts';

export const SETTINGS_FILE = join(directories.config, 'config.json');

export type Stored = Record<string, unknown>;

/** People add comments and leave trailing commas in a file that they edit by hand. */
function parse(text: string): Stored {
  const errors: ParseError[] = [];
  const stored: unknown = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors[0]) throw new Error(`line ${text.slice(0, errors[0].offset).split('\n').length} is not JSON`);
  if (!isObject(stored)) throw new Error('not a JSON object');
  return stored;
}

export function readSettingsText(): string {
  return existsSync(SETTINGS_FILE) ? decodeText(readFileSync(SETTINGS_FILE)) : '';
}

/** Reads without conf, whose import would double the time to launch. */
export function readSettingsFile(): Stored {
  try {
    return parse(readSettingsText());
  } catch (error) {
    throw new Failure(`Cannot read ${SETTINGS_FILE} (${messageOf(error)}). Mend or delete it.`);
  }
}

export function asLines(stored: unknown): unknown {
  return Array.isArray(stored) ? stored.join('\n') : stored;
}
