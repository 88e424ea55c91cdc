import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { objectIn, objectsIn, stringIn, stringsIn } from '../../platform/json.ts';
import { replaceFile } from '../../store/files.ts';
import type { MockModel, ModelReply } from '../mock-model.ts';

const SETTINGS = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  // With a model named, no other is asked which to use.
  model: { name: 'gemini-3.5-flash' },
  tools: { useRipgrep: false },
};

function callsOf({ run, create, call }: ModelReply): object[] {
  return [
    create && { name: 'write_file', args: { file_path: create.path, content: create.content } },
    run && { name: 'run_shell_command', args: { command: run } },
    call && { name: call.name, args: call.input },
  ].flatMap((called) => (called ? { functionCall: { id: randomBytes(6).toString('hex'), ...called } } : []));
}

export const geminiMockModel: MockModel = {
  unattendedArguments: ['--approval-mode=yolo'],

  prepare({ home, project, modelUrl }) {
    const files = {
      'settings.json': SETTINGS,
      'trustedFolders.json': { [project]: 'TRUST_FOLDER' },
      'state.json': { terminalSetupPromptShown: true },
    };
    for (const [name, content] of Object.entries(files))
      replaceFile(join(home, '.gemini', name), JSON.stringify(content, null, 2), { fsync: false });
    // Gemini would otherwise load itself twice, to give the second process more memory.
    return { GEMINI_API_KEY: 'not-a-real-key', GOOGLE_GEMINI_BASE_URL: modelUrl, GEMINI_CLI_NO_RELAUNCH: 'true' };
  },

  readRequest(path, _headers, body) {
    const isStreamed = path.endsWith(':streamGenerateContent');
    if (!isStreamed && !path.endsWith(':generateContent')) return undefined;
    const { contents, tools } = objectIn(body);
    const messages = objectsIn(contents);
    const textOf = (some: typeof messages): string => stringsIn(some.map(({ parts }) => parts)).join('\n');
    const news = textOf(messages.slice(messages.findLastIndex(({ role }) => role === 'model') + 1));
    return {
      kind: isStreamed ? 'turn' : news.includes('<state_snapshot>') ? 'summary' : 'title',
      text: textOf(messages),
      news,
      tools: objectsIn(tools).flatMap((set) => objectsIn(set.functionDeclarations).map(({ name }) => stringIn(name))),
    };
  },

  streamReply(reply) {
    const parts = [...(reply.say ? [{ text: reply.say }] : []), ...callsOf(reply)];
    const usageMetadata = {
      promptTokenCount: reply.tokens,
      candidatesTokenCount: 1,
      totalTokenCount: reply.tokens + 1,
    };
    return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata }];
  },

  encode([response], { kind }) {
    const json = JSON.stringify(response);
    return kind === 'turn'
      ? { contentType: 'text/event-stream', body: `data: ${json}\n\n` }
      : { contentType: 'application/json', body: json };
  },
};
