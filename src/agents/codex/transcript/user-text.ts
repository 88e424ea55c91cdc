import {
  type JsonObject,
  objectIn,
  objectsIn,
  objectWithin,
  parseObject,
  stringIn,
  textsIn,
} from '../../../platform/json.ts';
import { takeEnclosed } from '../../../text/enclosed.ts';
import type { RecordEvent } from '../../../transcript/jsonl/jsonl-format.ts';
import { reportOf } from '../../../transcript/report.ts';

const MACHINE_TEXT =
  /^(?:<(?:\/?image|environment_context|user_instructions|recommended_plugins|turn_aborted|subagent_notification|skill|user_shell_command|user_action|goal_context|codex_internal_context|hook_prompt|permissions)\b|# AGENTS\.md instructions|Warning: (?:apply_patch was requested|The maximum number of unified exec)|Another language model started to solve)/;
/** An editor or the desktop app puts its files and its state first. */
const BEFORE_REQUEST = /^(?:# |<[\w-]+[ >])[\s\S]*?\n#+ My request(?: for Codex)?:/;
const APP_CONTEXT = [/<(in-app-browser-context)\b/g, /<\/(in-app-browser-context)>/g] as const;
const INSTRUCTIONS = [/<(instructions)>/g, /<\/(instructions)>/g] as const;

/** Codex files many things as "user". Gives the words that are the user's, and what the rest says. */
export function readUserMessage(message: JsonObject): { words: string; events: RecordEvent[] } {
  const kinds = textsIn(objectIn(message.internal_chat_message_metadata_passthrough).content_item_kinds);
  const blocks = typeof message.content === 'string' ? [{ text: message.content }] : objectsIn(message.content);
  const own: string[] = [];
  const events: RecordEvent[] = [];
  for (const [index, block] of blocks.entries()) {
    const text = stringIn(block.text).trim();
    if (!text) continue;
    if (MACHINE_TEXT.test(text) || !/^(?:user\.|unknown)/.test(kinds[index] ?? 'unknown'))
      events.push(...readMachineText(text));
    else own.push(text);
  }
  return { words: takeEnclosed(own.join('\n').replace(BEFORE_REQUEST, ''), ...APP_CONTEXT).rest.trim(), events };
}

function readMachineText(text: string): RecordEvent[] {
  const skill = /^<skill>\s*<name>(.+?)<\/name>/.exec(text)?.[1];
  if (skill) return [{ type: 'skill', name: skill }];
  if (text.startsWith('<hook_prompt')) return [{ type: 'injected', text: hookPromptIn(text) }];
  if (!text.startsWith('<subagent_notification>')) return [];
  const notice = objectWithin(text) ?? {};
  return readSubagentEnd(stringIn(notice.agent_path ?? notice.agent_id), notice.status);
}

export function readSubagentEnd(id: string, status: unknown): RecordEvent[] {
  const { completed, errored } = objectIn(status);
  return [{ type: 'job-end', id, failed: errored !== undefined }, ...reportOf(id, stringIn(completed))];
}

/** /init is recorded as its template, whose rules are not the user's. */
export function isInitTemplate(words: string): boolean {
  return words.startsWith('Generate a file named AGENTS.md that serves as');
}

/** What the desktop app sends in the user's name. Nothing for an ordinary message. */
export function readEnvelope(words: string): RecordEvent[] | undefined {
  if (/^<heartbeat\b/.test(words)) {
    const instructions = takeEnclosed(words, ...INSTRUCTIONS).found[0]?.body.trim() ?? '';
    return [{ type: 'woken', instructions }];
  }
  const replies = /^<send_user_message_question_reply>([\s\S]*)<\/\w+>$/.exec(words)?.[1];
  if (replies === undefined) return undefined;
  return objectsIn(parseObject(`{"replies":${replies}}`)?.replies).map(({ question, answer }) => ({
    type: 'user-words',
    channel: 'answer',
    text: textsIn(answer).join(', '),
    about: stringIn(question),
  }));
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', quot: '"', apos: "'", amp: '&' };

/** What a Stop hook said, out of the XML that Codex wraps it in. */
function hookPromptIn(text: string): string {
  const escaped = text.replace(/^<hook_prompt[^>]*>|<\/hook_prompt>\s*$/g, '');
  return escaped.replace(/&(\w+);/g, (entity, name: string) => ENTITIES[name] ?? entity);
}
