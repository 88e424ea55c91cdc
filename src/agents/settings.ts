// All the settings: our own, and one for each agent's executable.

import { join } from 'node:path';
import { withHome } from '../platform/with-home.ts';
import type { Definition, Settings } from '../settings/definitions.ts';
import { type Definitions, OWN_DEFINITIONS, type SettingName } from '../settings/definitions.ts';
import { type LoadedSettings, readSettings, type SettingFlags } from '../settings/read-settings.ts';
import type { Agent } from './agent.ts';
import { claudeHome } from './claude/home.ts';
import { AGENTS } from './registry.ts';

/** The ways in which a user names an agent's executable. */
export function executableNames({ id }: Agent): { setting: `${string}Bin`; flag: string; variable: string } {
  return { setting: `${id}Bin`, flag: `--${id}-bin`, variable: `HANDOFF_${id.toUpperCase()}_BIN` };
}

const DEFINITIONS: Definitions = { ...OWN_DEFINITIONS };
for (const agent of AGENTS) {
  const { setting, variable } = executableNames(agent);
  DEFINITIONS[setting] = {
    expected: 'a program name or path',
    parse: withHome,
    variables: [variable, ...(agent.executable.otherVariables ?? [])],
    fallback: agent.id,
    description: `The ${agent.name} executable.`,
  };
}

export function definitionOf(name: SettingName): Definition<Settings[SettingName]> {
  return DEFINITIONS[name] as Definition<Settings[SettingName]>;
}

export const SETTING_NAMES = Object.keys(DEFINITIONS) as SettingName[];

export function loadSettings(
  flags: SettingFlags = {},
  env: NodeJS.ProcessEnv = process.env,
  directory: string = process.cwd(),
): LoadedSettings {
  return readSettings(DEFINITIONS, { flags, env, directory, userClaudeMd: join(claudeHome(env), 'CLAUDE.md') });
}
