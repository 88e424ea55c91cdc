// The scripted model in the wire format of OpenAI's chat completions, which several agents speak.
import { randomUUID } from 'node:crypto';
import * as v from 'valibot';
import { stringsIn } from '../platform/json.ts';
import type { MockModel, ModelReply, ModelRequest } from './mock-model.ts';

type ToolCall = NonNullable<ModelReply['call']>;

/** What differs between the agents that speak it. */
export interface ChatAgent {
  /** `system` is the request's system prompt. */
  kindOf(request: Omit<ModelRequest, 'kind'> & { system: string }): ModelRequest['kind'];
  create(file: NonNullable<ModelReply['create']>): ToolCall;
  run(command: string): ToolCall;
}

const Body = v.object({
  messages: v.array(
    v.object({ role: v.string(), content: v.optional(v.unknown()), tool_calls: v.optional(v.unknown()) }),
  ),
  tools: v.nullish(v.array(v.object({ function: v.object({ name: v.string() }) })), []),
});

const SYSTEM_ROLES = ['system', 'developer'];

function textOf(messages: v.InferOutput<typeof Body>['messages']): string {
  return messages.flatMap(({ content, tool_calls }) => stringsIn([content, tool_calls])).join('\n');
}

function toolCallDelta({ name, input }: ToolCall, index: number): object {
  const call = { index, id: `call_${randomUUID()}`, type: 'function' };
  return { tool_calls: [{ ...call, function: { name, arguments: JSON.stringify(input) } }] };
}

/** The agent is to be given `${modelUrl}/v1` as its provider's address. */
export function chatCompletions(agent: ChatAgent): Pick<MockModel, 'readRequest' | 'streamReply' | 'encode'> {
  return {
    readRequest(path, _headers, body) {
      if (path !== '/v1/chat/completions') return undefined;
      const { messages, tools } = v.parse(Body, body);
      const request = {
        text: textOf(messages),
        news: textOf(messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)),
        tools: tools.map((tool) => tool.function.name),
      };
      const system = textOf(messages.filter(({ role }) => SYSTEM_ROLES.includes(role)));
      return { ...request, kind: agent.kindOf({ ...request, system }) };
    },

    streamReply({ say, create, run, call, tokens }) {
      const calls = [
        ...(create ? [agent.create(create)] : []),
        ...(run ? [agent.run(run)] : []),
        ...(call ? [call] : []),
      ];
      const chunk = { id: `chatcmpl-${randomUUID()}`, object: 'chat.completion.chunk', model: 'scripted' };
      const deltas = [{ role: 'assistant', content: say ?? '' }, ...calls.map(toolCallDelta)];
      return [
        ...deltas.map((delta) => ({ ...chunk, choices: [{ index: 0, delta }] })),
        {
          ...chunk,
          choices: [{ index: 0, delta: {}, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' }],
          usage: { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 },
        },
      ];
    },

    encode(events) {
      const lines = [...events.map((event) => JSON.stringify(event)), '[DONE]'];
      return { contentType: 'text/event-stream', body: lines.map((line) => `data: ${line}\n\n`).join('') };
    },
  };
}
