import type { HostedAgent } from '../agent.ts';
import { isInteractive, takesValue } from './arguments.ts';
import { copyPlugin } from './plugin-copy.ts';

export const claude: HostedAgent = {
  id: 'claude',
  name: 'Claude Code',
  executableSetting: 'claudeBin',
  installAdvice:
    'Install it with "npm install -g @anthropic-ai/claude-code", or name it with --claude-bin PATH or CLAUDE_BIN.',
  loadTranscriptFormat: async () => (await import('./transcript/format.ts')).claudeTranscript,
  forkHeadless: async (request) => (await import('./headless-fork.ts')).forkHeadless(request),
  hosting: {
    isInteractive,
    takesValue,
    hookedArguments: (args, socket) => ['--plugin-dir', copyPlugin(socket.directory), ...args],
    connect: async (context) => new (await import('./link.ts')).ClaudeLink(context),
  },
};
