import type { Agent } from '../agent.ts';
import { MCP_TOOLS } from '../recall-tools.ts';
import { COMMAND_LINE, opensConversation } from './arguments.ts';
import { hosted } from './hosted.ts';
import { nodeObstacle } from './node-version.ts';
import { PI_VARIABLES } from './protocol.ts';

export const pi: Agent = {
  id: 'pi',
  name: 'pi',
  executable: { npmPackage: '@earendil-works/pi-coding-agent' },
  obstacle: nodeObstacle,
  sessionVariable: PI_VARIABLES.session,
  placeVariables: [PI_VARIABLES.home, PI_VARIABLES.sessionFolder],
  isInteractive: opensConversation,
  takesValue: (option) => COMMAND_LINE.needsValue.has(option),
  hosted,
  recall: {
    tools: MCP_TOOLS,
    isPossible: () => true,
    // Each session starts a server of its own.
    callerOf: async () => [process.env[PI_VARIABLES.session] ?? []].flat(),
  },
  // pi never moves a session, so elsewhere it goes on as a copy.
  resumeArguments: (sessionId, movedTo) => [movedTo ? '--fork' : '--session', sessionId],
  connect: async (context) => new (await import('./link.ts')).PiLink(context),
  askHeadless: async (call) => (await import('./headless-call.ts')).askHeadless(call),
  loadSource: async () => (await import('./transcript/source.ts')).piSource,
  loadSetup: async () => (await import('./setup.ts')).piSetup,
  loadMockModel: async () => (await import('./mock-model.ts')).piMockModel,
};
