import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chatCompletions } from '../chat-completions.ts';
import type { MockModel } from '../mock-model.ts';

const wire = chatCompletions({
  kindOf({ system, news, tools }) {
    if (tools.length > 0) return 'turn';
    if (/^You are a title\b/m.test(system)) return 'title';
    return news.includes('"deadEnds"') ? 'turn' : 'summary';
  },
  create: ({ path, content }) => ({ name: 'write', input: { filePath: path, content } }),
  run: (command) => ({ name: 'bash', input: { command } }),
});

export const opencodeMockModel: MockModel = {
  ...wire,
  unattendedArguments: [],

  prepare({ home, modelUrl }) {
    const folder = join(home, '.config', 'opencode');
    const files = {
      'opencode.json': {
        model: 'scripted/scripted',
        enabled_providers: ['scripted'],
        provider: {
          scripted: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${modelUrl}/v1`, apiKey: 'dummy' },
            models: { scripted: { name: 'Scripted', limit: { context: 400_000, output: 32_000 } } },
          },
        },
      },
      // With this and an empty node_modules, OpenCode asks npm for nothing.
      'package-lock.json': { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } },
    };
    mkdirSync(join(folder, 'node_modules'), { recursive: true });
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(content));
    return {
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
    };
  },

  streamReply: (reply, request) =>
    wire.streamReply(request.kind === 'title' ? { ...reply, say: 'Scripted session' } : reply, request),
};
