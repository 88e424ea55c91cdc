import Conf from 'conf';
import { stripComments } from 'jsonc-parser';
import { directories } from '../platform/directories.ts';
import { Failure, messageOf } from '../platform/failure.ts';
import { withValue } from '../text/json-text.ts';
import type { SettingName } from './definitions.ts';
import { readSettingsFile, readSettingsText, SETTINGS_FILE, type Stored } from './settings-file.ts';

const FORMAT_VERSION = 1;

/** Stores one setting, or removes it when there is no value. A file that does not parse is left as it is. */
export function writeSetting(name: SettingName, value: string | number | undefined): void {
  const stored = readSettingsFile();
  const text = readSettingsText();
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
