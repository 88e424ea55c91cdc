import type { Agent } from '../agent.ts';
import { isInteractive } from '../argument-kinds.ts';
import { hasSubcommand } from '../has-subcommand.ts';
import { COMMAND_LINE } from './arguments.ts';
import { claudeDialect } from './hooks.ts';
import { hosted } from './hosted.ts';
import { claudeRecall } from './recall.ts';

export const claude: Agent = {
  id: 'claude',
  name: 'Claude Code',
  executable: { npmPackage: '@anthropic-ai/claude-code', otherVariables: ['CLAUDE_BIN'] },
  placeVariables: ['CLAUDE_CONFIG_DIR'],
  sessionVariable: 'CLAUDE_CODE_SESSION_ID',
  dialect: () => claudeDialect,
  isInteractive: (args) => isInteractive(args, COMMAND_LINE),
  hasSubcommand,
  saysHeadless: ({ CLAUDE_CODE_ENTRYPOINT: entry }) => entry?.startsWith('sdk'),
  takesValue: (option) => COMMAND_LINE.needsValue.has(option),
  hosted,
  refusal: /disableSideloadFlags/,
  recall: claudeRecall,
  resumeArguments: (sessionId) => ['--resume', sessionId],
  connect: async (context) => new (await import('./link.ts')).ClaudeLink(claude, context),
  askHeadless: async (call) => (await import('./headless-call.ts')).askHeadless(call),
  loadSource: async () => (await import('./transcript/format.ts')).claudeSource,
  loadSetup: async () => (await import('./setup.ts')).claudeSetup,
  loadMockModel: async () => (await import('./mock-model.ts')).claudeMockModel,
};
