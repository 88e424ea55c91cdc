import { type JsonObject, objectIn, objectsIn, parseObject, stringIn, textsIn } from '../../../session/json.ts';
import type { Reading } from '../../../session/transcript-format.ts';

const MACHINE_TEXT =
  /^(?:<(?:\/?image|environment_context|user_instructions|recommended_plugins|turn_aborted|subagent_notification|skill|user_shell_command|user_action|goal_context|codex_internal_context|hook_prompt|permissions)\b|# AGENTS\.md instructions|Warning: (?:apply_patch was requested|The maximum number of unified exec)|Another language model started to solve)/;
const IDE_REQUEST = /^# [\s\S]*?\n#+ My request for Codex:/;

/** Codex files many things as "user". Gives the words that are the user's, and what the rest says. */
export function readUserMessage(message: JsonObject): { words: string; readings: Reading[] } {
  const kinds = textsIn(objectIn(message.internal_chat_message_metadata_passthrough).content_item_kinds);
  const blocks = typeof message.content === 'string' ? [{ text: message.content }] : objectsIn(message.content);
  const own: string[] = [];
  const readings: Reading[] = [];
  for (const [index, block] of blocks.entries()) {
    const text = stringIn(block.text).trim();
    if (!text) continue;
    if (MACHINE_TEXT.test(text) || !/^(?:user\.|unknown)/.test(kinds[index] ?? 'unknown'))
      readings.push(...readMachineText(text));
    else own.push(text);
  }
  return { words: own.join('\n').replace(IDE_REQUEST, '').trim(), readings };
}

function readMachineText(text: string): Reading[] {
  const skill = /^<skill>\s*<name>(.+?)<\/name>/.exec(text)?.[1];
  if (skill) return [{ type: 'skill', name: skill }];
  if (text.startsWith('<hook_prompt')) return [{ type: 'injected', text: hookPromptIn(text) }];
  if (!text.startsWith('<subagent_notification>')) return [];
  const notice = parseObject(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)) ?? {};
  return [
    {
      type: 'job-end',
      id: stringIn(notice.agent_path ?? notice.agent_id),
      failed: 'errored' in objectIn(notice.status),
    },
  ];
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', quot: '"', apos: "'", amp: '&' };

/** What a Stop hook said, out of the XML that Codex wraps it in. */
function hookPromptIn(text: string): string {
  const escaped = text.replace(/^<hook_prompt[^>]*>|<\/hook_prompt>\s*$/g, '');
  return escaped.replace(/&(\w+);/g, (entity, name: string) => ENTITIES[name] ?? entity);
}
