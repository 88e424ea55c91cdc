import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { stringsIn } from '../../platform/json.ts';
import type { MockModel, ModelReply } from '../mock-model.ts';

const Body = v.object({
  input: v.array(v.looseObject({ type: v.optional(v.string()), role: v.optional(v.string()) })),
  tools: v.nullish(v.array(v.object({ name: v.optional(v.string(), '') })), []),
  text: v.nullish(v.object({ format: v.optional(v.unknown()) })),
});

const idOf = (kind: string): string => `${kind}_${randomBytes(8).toString('hex')}`;

function patchOf({ path, content }: NonNullable<ModelReply['create']>): string {
  return `*** Begin Patch\n*** Add File: ${path}\n${content.trimEnd().replace(/^/gm, '+')}\n*** End Patch\n`;
}

/** A tool in a namespace is called `namespace.name`. */
function functionCall(tool: string, input: object): object {
  const [name, namespace] = tool.split('.').reverse();
  return { type: 'function_call', call_id: idOf('call'), name, namespace, arguments: JSON.stringify(input) };
}

function scriptCall(input: string): object {
  return { type: 'custom_tool_call', call_id: idOf('call'), name: 'exec', input };
}

/** Today's models reach every tool through a script. Older ones call the shell directly. */
function callsOf({ run, create, call }: ModelReply, tools: readonly string[]): object[] {
  if (call?.name.startsWith('mcp__') && !tools.includes(call.name)) {
    const answer = `(await tools.${call.name}(${JSON.stringify(call.input)})).content`;
    return [scriptCall(`for (const block of ${answer}) text(block.text);`)];
  }
  if (call) return [functionCall(call.name, call.input)];
  if (tools.includes('exec_command')) {
    const commands = [create && `apply_patch <<'PATCH'\n${patchOf(create)}PATCH`, run];
    return commands.filter(Boolean).map((cmd) => functionCall('exec_command', { cmd }));
  }
  const script = [
    create && `text(await tools.apply_patch(${JSON.stringify(patchOf(create))}));`,
    run && `text((await tools.exec_command(${JSON.stringify({ cmd: run })})).output);`,
  ].filter((line) => typeof line === 'string');
  return script.map(scriptCall);
}

function itemsOf(reply: ModelReply, tools: readonly string[]): object[] {
  const calls = callsOf(reply, tools);
  const phase = calls.length > 0 ? 'commentary' : 'final_answer';
  const content = [{ type: 'output_text', text: reply.say }];
  return [...(reply.say ? [{ type: 'message', id: idOf('msg'), role: 'assistant', phase, content }] : []), ...calls];
}

export const codexMockModel: MockModel = {
  unattendedArguments: ['--ask-for-approval', 'never', '--sandbox', 'danger-full-access'],

  prepare({ home, project, modelUrl }) {
    const config = `model = "gpt-6-sol"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false

[features]
plugins = false
apps = false

[model_providers.scripted]
name = "Scripted"
base_url = "${modelUrl}/v1"
wire_api = "responses"
env_key = "SCRIPTED_API_KEY"

[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`;
    mkdirSync(join(home, '.codex'), { recursive: true });
    writeFileSync(join(home, '.codex', 'config.toml'), config);
    return { SCRIPTED_API_KEY: 'not-a-real-key' };
  },

  readRequest(path, headers, body) {
    if (path !== '/v1/responses') return undefined;
    const { input, tools, text } = v.parse(Body, body);
    const isSummary = /"request_kind":\s*"compaction"/.test(String(headers['x-codex-turn-metadata']));
    const lastReply = input.findLastIndex(({ role, type }) => role === 'assistant' || type?.endsWith('_call'));
    const messages = input.filter(({ type }) => type !== 'additional_tools');
    return {
      kind: isSummary ? 'summary' : text?.format ? 'title' : 'turn',
      text: stringsIn(messages).join('\n'),
      news: stringsIn(input.slice(lastReply + 1).filter((item) => messages.includes(item))).join('\n'),
      tools: tools.map(({ name }) => name),
    };
  },

  streamReply(reply, { tools }) {
    const id = idOf('resp');
    const usage = { input_tokens: reply.tokens, output_tokens: 1, total_tokens: reply.tokens + 1 };
    return [
      { type: 'response.created', response: { id } },
      ...itemsOf(reply, tools).map((item) => ({ type: 'response.output_item.done', item })),
      { type: 'response.completed', response: { id, usage } },
    ];
  },
};
