import type { Agent } from '../agent.ts';
import { isInteractive } from '../argument-kinds.ts';
import { COMMAND_LINE, resumeArguments } from './arguments.ts';
import { hosted } from './hosted.ts';
import { SESSION_VARIABLE } from './protocol.ts';
import { opencodeRecall } from './recall.ts';

export const opencode: Agent = {
  id: 'opencode',
  name: 'OpenCode',
  executable: { npmPackage: 'opencode-ai' },
  placeVariables: ['OPENCODE_DB'],
  sessionVariable: SESSION_VARIABLE,
  isInteractive: (args) => isInteractive(args, COMMAND_LINE),
  takesValue: (option) => COMMAND_LINE.needsValue.has(option),
  hosted,
  recall: opencodeRecall,
  promptArguments: (prompt) => [`--prompt=${prompt}`],
  resumeArguments,
  connect: async (context) => new (await import('./link/link.ts')).OpenCodeLink(context),
  askHeadless: async (call) => (await import('./headless-call.ts')).askHeadless(call),
  loadSource: async () => (await import('./store/source.ts')).opencodeSource,
  loadSetup: async () => (await import('./setup.ts')).opencodeSetup,
  loadMockModel: async () => (await import('./mock-model.ts')).opencodeMockModel,
};
