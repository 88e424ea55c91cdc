import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { stringsIn } from '../../platform/json.ts';
import type { MockModel, ModelReply, ServerEvent } from '../mock-model.ts';

const DUMMY_KEY = 'not-a-real-key-for-the-scripted-model';
/** Claude Code remembers an approved key by this many of its last characters. */
const KEY_TAIL = 20;

const Body = v.object({
  messages: v.array(v.object({ role: v.string(), content: v.unknown() })),
  tools: v.optional(v.array(v.object({ name: v.string() })), []),
  output_config: v.optional(v.unknown()),
});

const idOf = (kind: string): string => `${kind}_${randomBytes(12).toString('hex')}`;

function toolCallsOf({ run, create, call }: ModelReply): { name: string; input: object }[] {
  return [
    ...(create ? [{ name: 'Write', input: { file_path: create.path, content: create.content } }] : []),
    ...(run ? [{ name: 'Bash', input: { command: run } }] : []),
    ...(call ? [call] : []),
  ];
}

function blockEvents(reply: ModelReply): ServerEvent[] {
  const blocks = [
    ...(reply.say ? [{ start: { type: 'text', text: '' }, delta: { type: 'text_delta', text: reply.say } }] : []),
    ...toolCallsOf(reply).map(({ name, input }) => ({
      start: { type: 'tool_use', id: idOf('toolu'), name, input: {} },
      delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    })),
  ];
  return blocks.flatMap(({ start, delta }, index) => [
    { type: 'content_block_start', index, content_block: start },
    { type: 'content_block_delta', index, delta },
    { type: 'content_block_stop', index },
  ]);
}

export const claudeMockModel: MockModel = {
  unattendedArguments: ['--permission-mode', 'acceptEdits', '--allowedTools=Bash'],

  prepare({ home, project, modelUrl }) {
    const config = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [DUMMY_KEY.slice(-KEY_TAIL)], rejected: [] },
      projects: { [project]: { hasTrustDialogAccepted: true } },
    };
    writeFileSync(join(home, '.claude.json'), JSON.stringify(config));
    return {
      ANTHROPIC_BASE_URL: modelUrl,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
    };
  },

  readRequest(path, _headers, body) {
    if (path !== '/v1/messages') return undefined;
    const { messages, tools, output_config } = v.parse(Body, body);
    const lastReply = messages.findLastIndex(({ role }) => role === 'assistant');
    const news = stringsIn(messages.slice(lastReply + 1)).join('\n');
    const isTitle = tools.length === 0 && stringsIn(output_config).includes('title');
    return {
      kind: isTitle ? 'title' : /create a detailed summary of/i.test(news) ? 'summary' : 'turn',
      text: stringsIn(messages).join('\n'),
      news,
      tools: tools.map(({ name }) => name),
    };
  },

  streamReply(reply, { kind }) {
    const say = kind === 'summary' ? `<summary>\n${reply.say}\n</summary>` : reply.say;
    const usage = { input_tokens: 1, cache_read_input_tokens: reply.tokens - 1, output_tokens: 1 };
    const message = { id: idOf('msg'), type: 'message', role: 'assistant', model: 'scripted', content: [], usage };
    const stop_reason = toolCallsOf(reply).length > 0 ? 'tool_use' : 'end_turn';
    return [
      { type: 'message_start', message },
      ...blockEvents({ ...reply, say }),
      { type: 'message_delta', delta: { stop_reason }, usage: { output_tokens: 1 } },
      { type: 'message_stop' },
    ];
  },
};
