import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, Failure, messageOf } from '../failure.ts';
import { decodeText } from '../text/decode-text.ts';
import type { SettingName } from './definitions.ts';
import { directories } from './directories.ts';

const FORMAT_VERSION = 1;
export const SETTINGS_FILE = join(directories.config, 'config.json');

type Stored = Record<string, unknown>;

function parse(text: string): Stored {
  const stored: unknown = text.trim() === '' ? {} : JSON.parse(text);
  if (typeof stored !== 'object' || stored === null || Array.isArray(stored)) throw new Error('not a JSON object');
  return stored as Stored;
}

/** Reads without conf, whose import would double the time to launch. */
export function readSettingsFile(): Stored {
  try {
    return parse(decodeText(readFileSync(SETTINGS_FILE)));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return {};
    throw new Failure(`Cannot read ${SETTINGS_FILE} (${messageOf(error)}). Mend or delete it.`);
  }
}

/** Stores one setting, or removes it when there is no value. A file that does not parse is left as it is. */
export async function writeSetting(name: SettingName, value: string | number | undefined): Promise<void> {
  const stored = readSettingsFile();
  const { default: Conf } = await import('conf');
  try {
    const file = new Conf<Stored>({ cwd: directories.config, configFileMode: 0o600, deserialize: () => stored });
    file.store = { version: FORMAT_VERSION, ...stored, [name]: value };
  } catch (error) {
    throw new Failure(`Cannot write ${SETTINGS_FILE} (${messageOf(error)}).`);
  }
}
