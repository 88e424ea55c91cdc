import type { Agent } from '../agent.ts';
import { isInteractive } from '../argument-kinds.ts';
import { COMMAND_LINE } from './arguments.ts';
import { withExtension } from './extension.ts';
import { geminiDialect } from './hooks.ts';
import { geminiRecall } from './recall.ts';

export const gemini: Agent = {
  id: 'gemini',
  name: 'Gemini CLI',
  executable: { npmPackage: '@google/gemini-cli', isSlowToStart: true },
  placeVariables: ['GEMINI_CLI_HOME'],
  dialect: () => geminiDialect,
  isInteractive: (args) => isInteractive(args, COMMAND_LINE),
  takesValue: (option) => COMMAND_LINE.needsValue.has(option),
  hosted: ({ args }) => withExtension(args),
  recall: geminiRecall,
  promptArguments: (prompt) => [`--prompt-interactive=${prompt}`],

  // Gemini looks for an id only among the sessions of the directory that it runs in.
  resumeArguments: (sessionId, movedTo, location) =>
    movedTo && location ? ['--session-file', location] : ['--resume', sessionId],
  connect: async (context) => new (await import('./link.ts')).GeminiLink(gemini, context),
  askHeadless: async (call) => (await import('./headless-call.ts')).askHeadless(call),
  loadSource: async () => (await import('./transcript/format.ts')).geminiSource,
  loadSetup: async () => (await import('./setup.ts')).geminiSetup,
  loadMockModel: async () => (await import('./mock-model.ts')).geminiMockModel,
};
