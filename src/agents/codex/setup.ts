import { join } from 'node:path';
import type { AgentSetup, Finding } from '../agent.ts';
import { HOOK_VARIABLES } from '../hooks/hook-protocol.ts';
import { inCodexHome } from './home.ts';
import { listHooks } from './hook-trust.ts';
import { installedHooks, launchHookArguments } from './hooks.ts';
import { serverEntry } from './recall.ts';

const kindsOf = (launcherName: string): { whose: string; sign: string; command: string; isOptional: boolean }[] => [
  { whose: "the wrapper's hooks", sign: HOOK_VARIABLES.hook, command: 'handoff-tui codex', isOptional: true },
  { whose: 'the installed hooks', sign: launcherName, command: 'codex', isOptional: false },
];

export const codexSetup: AgentSetup = {
  testedVersion: '0.177.3',
  hooks: {
    hookFile: inCodexHome('hooks.json'),
    otherHookFiles: (directory) => [
      inCodexHome('config.toml'),
      ...['hooks.json', 'config.toml'].map((name) => join(directory, '.codex', name)),
    ],
    afterInstalling: 'They do nothing until you start codex and trust them when it asks.',
    hooksToInstall: installedHooks,
    server: { file: inCodexHome('config.toml'), format: 'toml', key: 'mcp_servers', entryOf: serverEntry },
  },

  async examine({ executable, version, launcherName }): Promise<Finding[]> {
    const route = { subject: 'route', text: 'by clearing' };
    const listed = await listHooks(executable, launchHookArguments(version));
    if (!listed?.length) {
      const fix = 'Run "codex doctor", and see that the "hooks" feature is on.';
      return [route, { subject: 'trust', text: 'Codex lists no hooks', fix }];
    }
    const trust = kindsOf(launcherName).flatMap(({ whose, sign, command, isOptional }): Finding[] => {
      const hooks = listed.filter((hook) => hook.command.includes(sign));
      if (hooks.length === 0) return [];
      if (hooks.every(({ trustStatus }) => trustStatus === 'trusted'))
        return [{ subject: 'trust', text: `${whose} are trusted` }];
      return [
        {
          subject: 'trust',
          text: `${whose} are not trusted`,
          fix: `Run "${command}" and trust them when it asks.`,
          isOptional,
        },
      ];
    });
    return [route, ...trust];
  },
};
