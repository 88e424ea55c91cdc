import { Failure, messageOf } from '../platform/failure.ts';
import { readClaudeMdBlock } from './claude-md.ts';
import { type Definition, type SettingName, type Settings, variablesOf } from './definitions.ts';
import { DEFAULT_ADDED_BUDGET } from './handoff-options.ts';
import { asLines, readSettingsFile, SETTINGS_FILE } from './settings-file.ts';

export type SettingFlags = Partial<Record<SettingName, string>>;

export interface LoadedSettings {
  settings: Settings;
  /** Where each value came from: `flag`, a variable's name, `file`, `CLAUDE.md` or `default`. */
  sources: Record<SettingName, string>;
  warnings: string[];
  /** What was wrong with each value that was passed over. */
  rejected: Partial<Record<SettingName, string>>;
}

interface Places {
  flags: SettingFlags;
  env: NodeJS.ProcessEnv;
  directory: string;
  userClaudeMd: string;
}

/** Parses a value that the user gave just now, where a mistake is a usage error. */
export function parseSetting(name: string, { parse, expected }: Definition, text: string): string | number {
  const value = text.trim() === '' ? undefined : parse(text.trim());
  if (value !== undefined) return value;
  throw new Failure(`${name} cannot be ${JSON.stringify(text)}: expected ${expected}.`, { exitCode: 2 });
}

/** A flag beats a variable, then our file, then CLAUDE.md. A malformed value, but for a flag's, warns and is passed over. */
export function readSettings(
  definitions: Record<string, Definition>,
  { flags, env, directory, userClaudeMd }: Places,
): LoadedSettings {
  const warnings: string[] = [];
  const rejected: LoadedSettings['rejected'] = {};
  const block = readClaudeMdBlock(directory, userClaudeMd, (warning) => warnings.push(warning));
  let stored: Record<string, unknown> = {};
  try {
    stored = readSettingsFile();
  } catch (error) {
    warnings.push(messageOf(error));
  }

  function choose(name: SettingName, definition: Definition): { source: string; value: string | number } {
    const flag = flags[name];
    if (flag !== undefined) return { source: 'flag', value: parseSetting(name, definition, flag) };
    const { parse, expected, fallback, isList } = definition;
    const candidates = [
      ...variablesOf(name, definition).map((variable) => ({ source: variable, label: variable, given: env[variable] })),
      { source: 'file', label: `${name} in ${SETTINGS_FILE}`, given: isList ? asLines(stored[name]) : stored[name] },
      { source: 'CLAUDE.md', label: block[name]?.place, given: block[name]?.text },
    ];
    for (const { source, label, given } of candidates) {
      const text = String(given ?? '').trim();
      if (text === '') continue;
      const value = typeof given === 'object' ? undefined : parse(text);
      if (value !== undefined) return { source, value };
      rejected[name] = `${label}: expected ${expected}, not ${JSON.stringify(given)}.`;
      warnings.push(`Ignoring ${rejected[name]}`);
    }
    return { source: 'default', value: parseSetting(name, definition, fallback) };
  }

  const chosen = Object.entries(definitions).map(([name, definition]) => ({
    name,
    ...choose(name as SettingName, definition),
  }));
  const settings = Object.fromEntries(chosen.map(({ name, value }) => [name, value])) as unknown as Settings;
  const sources = Object.fromEntries(chosen.map(({ name, source }) => [name, source])) as LoadedSettings['sources'];
  settings.addedBudget = sources.budget === 'default' ? DEFAULT_ADDED_BUDGET : settings.budget;
  return { settings, sources, warnings, rejected };
}
