import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { orUndefined } from '../../platform/failure.ts';
import { installedPath } from '../../platform/installation.ts';
import type { Hosted, Launch } from '../agent.ts';
import { classifyArguments } from '../argument-kinds.ts';
import { RECALL_SERVER } from '../recall-tools.ts';
import { COMMAND_LINE } from './arguments.ts';
import { BRIEF_AGENTS } from './brief-agent.ts';
import { CONFIG_VARIABLE, configWithPlugin } from './config.ts';
import type { Welcome } from './protocol.ts';
import { opencodeRecall } from './recall.ts';

const TUI_VARIABLE = 'OPENCODE_TUI_CONFIG';
/** OpenCode notes each plugin of its interface in this file. */
const PLUGIN_NOTES_VARIABLE = 'OPENCODE_PLUGIN_META_FILE';
const ONE_STEP_BEHIND = `${TUI_VARIABLE} is set, so the pane follows a change of session only at its next prompt.`;

/**
 * At every start OpenCode installs its library for plugins, if that is missing, and with any plugin it waits for that.
 * With no network, npm's second and third tries would keep it waiting for 70 seconds.
 */
const IMPATIENT_NPM = { npm_config_fetch_retries: '0', npm_config_fetch_timeout: '5000' };

function startVariables(): Record<string, string> {
  const isUnset = (name: string): boolean => !(name in process.env || name.toUpperCase() in process.env);
  return Object.fromEntries(Object.entries(IMPATIENT_NPM).filter(([name]) => isUnset(name)));
}

/** Why no handoff can take a compaction's place, if there is a reason. */
export function obstacleIn(args: readonly string[], env: NodeJS.ProcessEnv): string | undefined {
  if (classifyArguments(args, COMMAND_LINE).options.includes('--pure')) return '--pure turns plugins off';
  if (/^(?:1|true)$/i.test(env.OPENCODE_PURE ?? '')) return 'OPENCODE_PURE turns plugins off';
  return env.OPENCODE_DB === ':memory:' ? 'OPENCODE_DB keeps no session on disk' : undefined;
}

function pluginUrl(name: 'server' | 'tui'): string {
  return pathToFileURL(installedPath(`opencode/${name}.mjs`)).href;
}

/** The interface takes only one more file of settings, and the user's own goes first. */
function interfaceVariables(folder: string): Record<string, string> {
  if (process.env[TUI_VARIABLE]) return {};
  const [settings, notes] = [join(folder, 'tui.json'), join(folder, 'plugin-meta.json')];
  writeFileSync(settings, JSON.stringify({ plugin: [pluginUrl('tui')] }));
  const state = process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state');
  orUndefined(() =>
    copyFileSync(process.env[PLUGIN_NOTES_VARIABLE] || join(state, 'opencode', 'plugin-meta.json'), notes),
  );
  return { [TUI_VARIABLE]: settings, [PLUGIN_NOTES_VARIABLE]: notes };
}

export function hosted({ args, socket, skills }: Launch): Hosted {
  const alone = (cause: string): Hosted => ({
    args: [...args],
    withoutHooks: `${cause}, so /compact is left to OpenCode.`,
  });
  const obstacle = obstacleIn(args, process.env);
  if (obstacle) return alone(obstacle);
  const config = orUndefined(() => configWithPlugin(pluginUrl('server')));
  if (!config) return alone(`${CONFIG_VARIABLE} is not a JSON object`);

  const restore = (): void => {
    for (const { path, content } of skills) {
      const file = join(socket.directory, path);
      mkdirSync(dirname(file), { recursive: true });
      if (!existsSync(file)) writeFileSync(file, content);
    }
  };
  restore();
  return {
    args: [...args],
    env: { ...startVariables(), ...interfaceVariables(socket.directory), [CONFIG_VARIABLE]: config },
    notice: process.env[TUI_VARIABLE] ? ONE_STEP_BEHIND : undefined,
    restore,
  };
}

/** What the plugin is told as it starts. Given as settings, a list of ours would replace the user's. */
export function welcomeTo({ socket, skills, recallServer }: Launch): Welcome {
  const tools = recallServer ? Object.values(opencodeRecall.tools) : [];
  const ours = [CONFIG_VARIABLE, TUI_VARIABLE, PLUGIN_NOTES_VARIABLE];
  return {
    additions: {
      mcp: recallServer
        ? { [RECALL_SERVER]: { type: 'local', command: [recallServer.command, ...recallServer.args] } }
        : {},
      permission: Object.fromEntries(tools.map((tool) => [tool, 'allow'])),
      agent: BRIEF_AGENTS,
      skillFolders: skills.length > 0 ? [join(socket.directory, 'skills')] : [],
    },
    startVariables: startVariables(),
    shellVariables: Object.fromEntries(ours.map((name) => [name, process.env[name] ?? ''])),
  };
}
