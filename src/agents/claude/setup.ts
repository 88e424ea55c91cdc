import { existsSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import type { AgentSetup, Finding } from '../agent.ts';
import { isOlder } from '../version.ts';
import { inClaudeHome, MANAGED_SETTINGS } from './home.ts';
import { INSTALLED_HOOKS } from './hooks.ts';
import { serverEntry } from './recall.ts';

const HAS_MODS_FROM = '2.1.287';

export const claudeSetup: AgentSetup = {
  testedVersion: '2.1.358',
  hooks: {
    hookFile: inClaudeHome('settings.json'),
    otherHookFiles: (directory) =>
      ['settings.json', 'settings.local.json'].map((name) => join(directory, '.claude', name)),
    afterInstalling: 'Sessions started from now on have them.',
    hooksToInstall: () => INSTALLED_HOOKS,
    server: {
      file: join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json'),
      format: 'json',
      key: 'mcpServers',
      entryOf: serverEntry,
      allowedAt: ['permissions', 'allow'],
    },
  },

  async examine({ executable, version, settings }): Promise<Finding[]> {
    const byClearing = (cause: string): Finding[] => [{ subject: 'route', text: `by clearing (${cause})` }];
    if (isOlder(version, HAS_MODS_FROM)) return byClearing(`in place needs ${HAS_MODS_FROM}`);
    const { all } = await execa(executable, ['plugin', 'test'], { cwd: tmpdir(), all: true, reject: false, input: '' });
    const refusal = /turned off here \((.{0,500})\)/.exec(all)?.[1];
    if (refusal?.includes('disableAllHooks')) {
      return [
        { subject: 'route', text: 'none: hooks are off', fix: "Remove disableAllHooks from Claude Code's settings." },
      ];
    }
    if (refusal) return byClearing(refusal);
    if (settings.route === 'clear') return byClearing('the route setting');
    if (existsSync(MANAGED_SETTINGS)) {
      return byClearing('this machine has managed settings');
    }
    return [{ subject: 'route', text: 'in place (by clearing under a Team or Enterprise login)' }];
  },
};
