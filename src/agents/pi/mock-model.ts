import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chatCompletions } from '../chat-completions.ts';
import type { MockModel } from '../mock-model.ts';

export const piMockModel: MockModel = {
  // pi asks no permission.
  unattendedArguments: [],

  prepare({ home, modelUrl }) {
    const models = [{ id: 'scripted', contextWindow: 400_000 }];
    const provider = { baseUrl: `${modelUrl}/v1`, api: 'openai-completions', apiKey: 'not-a-real-key', models };
    const files = {
      'models.json': { providers: { scripted: provider } },
      'settings.json': { defaultProvider: 'scripted', defaultModel: 'scripted', quietStartup: true },
    };
    const folder = join(home, '.pi', 'agent');
    mkdirSync(folder, { recursive: true });
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(content));
    return { PI_OFFLINE: '1', PI_PROGRAM_STATUS: '1' };
  },

  ...chatCompletions({
    kindOf: ({ system, tools }) => (tools.length === 0 && system.includes('summarization') ? 'summary' : 'turn'),
    create: (input) => ({ name: 'write', input }),
    run: (command) => ({ name: 'bash', input: { command } }),
  }),
};
