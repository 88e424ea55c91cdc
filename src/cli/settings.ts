import { definitionOf, loadSettings, SETTING_NAMES } from '../agents/settings.ts';
import { Failure } from '../platform/failure.ts';
import { type SettingName, variablesOf } from '../settings/definitions.ts';
import { parseSetting } from '../settings/read-settings.ts';
import { writeSetting } from '../settings/write-setting.ts';
import { complain, print } from './output.ts';

export function settings(name: string | undefined, value: string | undefined, options: { unset?: boolean }): void {
  if (options.unset && (name === undefined || value !== undefined)) {
    throw new Failure('--unset takes the name of one setting, and no value.', { exitCode: 2 });
  }
  const setting = name === undefined ? undefined : settingCalled(name);
  const changes = setting && (value !== undefined || options.unset);
  if (changes)
    writeSetting(setting, value === undefined ? undefined : parseSetting(setting, definitionOf(setting), value));

  const { settings: values, sources, warnings } = loadSettings();
  warnings.forEach(complain);
  if (!setting) {
    const width = Math.max(...SETTING_NAMES.map(({ length }) => length));
    for (const each of SETTING_NAMES)
      print(`${each.padEnd(width)}  ${String(values[each]).replaceAll('\n', ' ')}  (${sources[each]})`);
  } else if (!changes) {
    print(String(values[setting]));
  } else if (variablesOf(setting, definitionOf(setting)).includes(sources[setting] ?? '')) {
    complain(`Saved, but ${sources[setting]} is set and overrides it.`);
  }
}

function settingCalled(name: string): SettingName {
  const spelling = name.replace(/[-_]/g, '').toLowerCase();
  const setting = SETTING_NAMES.find((candidate) => candidate.toLowerCase() === spelling);
  if (setting) return setting;
  throw new Failure(`There is no setting "${name}". There are: ${SETTING_NAMES.join(', ')}.`, { exitCode: 2 });
}
