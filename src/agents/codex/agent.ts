import type { Agent } from '../agent.ts';
import { isInteractive } from '../argument-kinds.ts';
import { hasSubcommand } from '../has-subcommand.ts';
import { isOlder, rememberedVersion } from '../version.ts';
import { COMMAND_LINE, hasOption, REOPENING } from './arguments.ts';
import { codexDialect, launchHookArguments } from './hooks.ts';
import { codexRecall, recallArguments } from './recall.ts';

/** An older Codex refuses `--no-daemon`. */
const HAS_DAEMON_FROM = '0.156.0';

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  executable: { npmPackage: '@openai/codex' },
  placeVariables: ['CODEX_HOME'],
  sessionVariable: 'CODEX_THREAD_ID',
  dialect: codexDialect,
  listsSkillsByName: true,
  isInteractive: (args) => isInteractive(args, COMMAND_LINE),
  hasSubcommand: (executable, word) => !REOPENING.has(word) && hasSubcommand(executable, word),
  takesValue: (option) => COMMAND_LINE.needsValue.has(option),
  hosted({ executable, args, recallServer }) {
    const version = rememberedVersion(executable);
    // Under the shared daemon, hooks would have the environment of whichever launch started it.
    const alone = isOlder(version, HAS_DAEMON_FROM) || hasOption(args, '--no-daemon') ? [] : ['--no-daemon'];
    return { args: [...alone, ...launchHookArguments(version), ...recallArguments(recallServer), ...args] };
  },
  recall: codexRecall,
  resumeArguments: (sessionId, movedTo) => ['resume', sessionId, ...(movedTo ? ['--cd', movedTo] : [])],
  connect: async (context) => new (await import('./link.ts')).CodexLink(codex, context),
  askHeadless: async (call) => (await import('./headless-call.ts')).askHeadless(call),
  loadSource: async () => (await import('./transcript/format.ts')).codexSource,
  loadSetup: async () => (await import('./setup.ts')).codexSetup,
  loadMockModel: async () => (await import('./mock-model.ts')).codexMockModel,
};
