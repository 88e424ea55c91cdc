import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ParseError, parse as parseJsonc, stripComments } from 'jsonc-parser';
import { Failure, messageOf } from '../failure.ts';
import { decodeText } from '../text/decode-text.ts';
import type { SettingName } from './definitions.ts';
import { directories } from './directories.ts';

const FORMAT_VERSION = 1;
export const SETTINGS_FILE = join(directories.config, 'config.json');

type Stored = Record<string, unknown>;

/** People add comments and leave trailing commas in a file that they edit by hand. */
function parse(text: string): Stored {
  const errors: ParseError[] = [];
  const stored: unknown = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors[0]) throw new Error(`line ${text.slice(0, errors[0].offset).split('\n').length} is not JSON`);
  if (typeof stored !== 'object' || stored === null || Array.isArray(stored)) throw new Error('not a JSON object');
  return stored as Stored;
}

function readText(): string {
  return existsSync(SETTINGS_FILE) ? decodeText(readFileSync(SETTINGS_FILE)) : '';
}

/** Reads without conf, whose import would double the time to launch. */
export function readSettingsFile(): Stored {
  try {
    return parse(readText());
  } catch (error) {
    throw new Failure(`Cannot read ${SETTINGS_FILE} (${messageOf(error)}). Mend or delete it.`);
  }
}

/** Stores one setting, or removes it when there is no value. A file that does not parse is left as it is. */
export async function writeSetting(name: SettingName, value: string | number | undefined): Promise<void> {
  const stored = readSettingsFile();
  const text = readText();
  const [{ default: Conf }, { withValue }] = await Promise.all([import('conf'), import('../install/json-text.ts')]);
  // A file with comments is changed in place.
  const serialize = stripComments(text) === text ? {} : { serialize: () => withValue(text, [name], value) };
  try {
    const file = new Conf<Stored>({
      cwd: directories.config,
      configFileMode: 0o600,
      deserialize: () => stored,
      ...serialize,
    });
    file.store = { version: FORMAT_VERSION, ...stored, [name]: value };
  } catch (error) {
    throw new Failure(`Cannot write ${SETTINGS_FILE} (${messageOf(error)}).`);
  }
}
