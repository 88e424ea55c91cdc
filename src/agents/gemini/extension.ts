// Gemini's own /compact is an alias that no hook can stop, but an extension's command takes the name. Ours is
// installed turned off, so that a plain `gemini` keeps its alias, and each of our launches names it.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { orUndefined } from '../../platform/failure.ts';
import { type JsonObject, objectIn, parseObject, stringIn, stringsIn } from '../../platform/json.ts';
import type { ExtensionSetup, Hosted } from '../agent.ts';
import { valuesOf } from './arguments.ts';
import { geminiSetting, inGeminiHome } from './home.ts';
import { COMPACT_PROMPT } from './hooks.ts';

const NAME = 'handoff-tui';
const MANIFEST = 'gemini-extension.json';
const ENABLEMENT = 'extension-enablement.json';
const COMMAND = join('commands', 'compact.toml');
const NOT_INSTALLED = 'To review /compact here, run "handoff-tui hooks install --agent gemini".';

const inExtensions = (...path: string[]): string => inGeminiHome('extensions', ...path);
const objectAt = (path: string): JsonObject | undefined => orUndefined(() => parseObject(readFileSync(path, 'utf8')));

export function extensionSetup(): ExtensionSetup {
  const manifest = { name: NAME, version: '1.0.0', description: 'Turned on by "handoff-tui gemini". Leave it off.' };
  return {
    folder: inExtensions(NAME),
    files: {
      [MANIFEST]: `${JSON.stringify(manifest, null, 2)}\n`,
      [COMMAND]: `description = "Review what survives, then compact"\nprompt = '${COMPACT_PROMPT} {{args}}'\n`,
    },
    entry: { file: inExtensions(ENABLEMENT), key: NAME, value: { overrides: ['!/*'] } },
  };
}

/** The arguments that turn our extension on beside the user's own, or why /compact is left to Gemini. */
export function withExtension(args: readonly string[]): Hosted {
  if (!existsSync(inExtensions(NAME, COMMAND))) return { args: [...args], withoutHooks: NOT_INSTALLED };
  const chosen = valuesOf(args, '-e', '--extensions');
  const others = chosen.length > 0 ? [] : enabledExtensions(process.cwd());
  const obstacle = others ? obstacleTo(args, chosen) : `We cannot tell from ${ENABLEMENT} which extensions are on`;
  if (obstacle) return { args: [...args], withoutHooks: `${obstacle}, so /compact is left to Gemini CLI.` };
  return { args: [`--extensions=${[...(others ?? []), NAME].join(',')}`, ...args] };
}

function obstacleTo(args: readonly string[], chosen: readonly string[]): string | undefined {
  const { GEMINI_SANDBOX } = process.env;
  const isSandboxed = GEMINI_SANDBOX
    ? !['0', 'false'].includes(GEMINI_SANDBOX)
    : valuesOf(args, '-s', '--sandbox').some((value) => value !== 'false') || isOn(geminiSetting('tools', 'sandbox'));
  if (isSandboxed) return 'No hook reaches us from the sandbox';
  if (geminiSetting('hooksConfig', 'enabled') === false) return 'Hooks are turned off';
  if (chosen.includes('none')) return 'Extensions are turned off';
  // Gemini would rename both.
  if ([inGeminiHome(COMMAND), join('.gemini', COMMAND)].some(existsSync)) return 'You have a command of that name';
  return undefined;
}

function isOn(setting: unknown): boolean {
  return typeof setting === 'object' ? objectIn(setting).enabled === true : Boolean(setting);
}

/** Naming one extension turns off all that are not named, so these go with it. Nothing in any doubt. */
function enabledExtensions(directory: string): string[] | undefined {
  const enablement = existsSync(inExtensions(ENABLEMENT)) ? objectAt(inExtensions(ENABLEMENT)) : {};
  // Gemini itself writes a wildcard only at a rule's end.
  if (!enablement || stringsIn(enablement).some((rule) => rule.slice(0, -1).includes('*'))) return undefined;
  const place = `/${directory.replaceAll('\\', '/')}/`.replaceAll('//', '/');
  const applies = (path: string): boolean =>
    path.endsWith('*') ? place.startsWith(path.slice(0, -1)) : place === path;
  const isEnabled = (name: string): boolean =>
    !stringsIn(enablement[name])
      .findLast((rule) => applies(rule.replace(/^!/, '')))
      ?.startsWith('!');
  return readdirSync(inExtensions())
    .map((folder) => nameOf(inExtensions(folder)))
    .filter((name) => name !== '' && name !== NAME && isEnabled(name));
}

function nameOf(folder: string): string {
  const { type, source } = objectAt(join(folder, '.gemini-extension-install.json')) ?? {};
  return stringIn(objectAt(join(type === 'link' ? stringIn(source) : folder, MANIFEST))?.name);
}
