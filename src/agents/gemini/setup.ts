import { join } from 'node:path';
import type { AgentSetup, Finding } from '../agent.ts';
import { extensionSetup, withExtension } from './extension.ts';
import { inGeminiHome } from './home.ts';
import { INSTALLED_HOOKS } from './hooks.ts';

const SETTINGS = inGeminiHome('settings.json');

export const geminiSetup: AgentSetup = {
  testedVersion: '0.72.0',
  hooks: {
    hookFile: SETTINGS,
    otherHookFiles: (directory) => [join(directory, '.gemini', 'settings.json')],
    afterInstalling: 'They run in the folders that you trust.',
    hooksToInstall: () => INSTALLED_HOOKS,
    // An extension's server cannot be trusted, and Gemini would ask before each look-up.
    server: {
      file: SETTINGS,
      format: 'json',
      key: 'mcpServers',
      entryOf: ({ command, args }) => ({ command, args, trust: true }),
    },
    extension: extensionSetup(),
  },

  async examine(): Promise<Finding[]> {
    const { withoutHooks: fix } = withExtension([]);
    return [{ subject: 'route', ...(fix ? { text: 'the pane only', fix, isOptional: true } : { text: 'in place' }) }];
  },
};
