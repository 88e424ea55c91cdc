// All the settings: our own, and one for each agent's executable.

import { join } from 'node:path';
import { type Definition, OWN_DEFINITIONS, type SettingName, variablesOf } from '../settings/definitions.ts';
import { path } from '../settings/formats.ts';
import { type LoadedSettings, readSettings, type SettingFlags } from '../settings/read-settings.ts';
import type { Agent } from './agent.ts';
import { claudeHome } from './claude/home.ts';
import { AGENTS } from './registry.ts';

/** The ways in which a user names an agent's executable. */
export function executableNames({ id }: Agent): { setting: `${string}Bin`; flag: string; variable: string } {
  return { setting: `${id}Bin`, flag: `--${id}-bin`, variable: `HANDOFF_${id.toUpperCase()}_BIN` };
}

const DEFINITIONS: Record<string, Definition> = { ...OWN_DEFINITIONS };
for (const agent of AGENTS) {
  const { setting, variable } = executableNames(agent);
  DEFINITIONS[setting] = {
    ...path('a program name or path'),
    variables: [variable, ...(agent.executable.otherVariables ?? [])],
    fallback: agent.id,
    description: `The ${agent.name} executable.`,
  };
}

export function definitionOf(name: SettingName): Definition {
  return DEFINITIONS[name] as Definition;
}

export const SETTING_NAMES = Object.keys(DEFINITIONS) as SettingName[];

export function loadSettings(
  flags: SettingFlags = {},
  env: NodeJS.ProcessEnv = process.env,
  directory: string = process.cwd(),
): LoadedSettings {
  return readSettings(DEFINITIONS, { flags, env, directory, userClaudeMd: join(claudeHome(env), 'CLAUDE.md') });
}

/** All that a process of ours must be passed: those that say where our files are, and the agents', and the settings. */
export function neededVariables(): string[] {
  return [
    ...['XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'XDG_CACHE_HOME'],
    ...AGENTS.flatMap(({ placeVariables = [] }) => placeVariables),
    ...SETTING_NAMES.flatMap((name) => variablesOf(name, definitionOf(name))),
  ];
}
