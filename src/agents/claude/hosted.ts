import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { orUndefined } from '../../platform/failure.ts';
import { type JsonObject, objectIn, parseObject } from '../../platform/json.ts';
import type { Hosted, Launch } from '../agent.ts';
import { inClaudeHome, MANAGED_SETTINGS } from './home.ts';
import { PLUGIN_NAME, SPARE_PLUGIN_NAME } from './hooks.ts';
import { copyPlugin } from './plugin-copy.ts';
import { recallArguments } from './recall.ts';

const FORBIDDEN = 'Managed settings forbid our plugin (disableSideloadFlags), so /compact is left to Claude Code.';
const RENAMED = `You have a plugin called ${PLUGIN_NAME}, so our commands are /${SPARE_PLUGIN_NAME}:handoff and /${SPARE_PLUGIN_NAME}:pickup.`;

function jsonAt(path: string): JsonObject {
  return parseObject(orUndefined(() => readFileSync(path, 'utf8')) ?? '') ?? {};
}

/** Those that the user has installed, and those that they give for this launch. */
function ownPlugins(args: readonly string[]): unknown[] {
  const installed = Object.keys(objectIn(jsonAt(inClaudeHome('plugins', 'installed_plugins.json')).plugins));
  const folders = args.flatMap((arg, index) =>
    args[index - 1] === '--plugin-dir' ? arg : (/^--plugin-dir=(.+)/.exec(arg)?.[1] ?? []),
  );
  return [
    ...installed.map((name) => name.split('@', 1)[0]),
    ...folders.map((folder) => jsonAt(join(folder, '.claude-plugin', 'plugin.json')).name ?? basename(folder, '.zip')),
  ];
}

export function hosted({ args, socket, skills, variables, recallServer }: Launch): Hosted {
  if (jsonAt(MANAGED_SETTINGS).disableSideloadFlags === true) return { args: [...args], withoutHooks: FORBIDDEN };
  const isNameTaken = ownPlugins(args).includes(PLUGIN_NAME);
  // A background session gets this launch's flags, but the environment of whichever launch started the daemon.
  // The user's own --settings, coming later, takes the place of this one.
  const settings = ['--settings', JSON.stringify({ env: variables })];
  const { folder, restore } = copyPlugin(isNameTaken ? SPARE_PLUGIN_NAME : PLUGIN_NAME, skills, socket.directory);
  return {
    args: ['--plugin-dir', folder, ...settings, ...recallArguments(recallServer), ...args],
    restore,
    notice: isNameTaken ? RENAMED : undefined,
  };
}
