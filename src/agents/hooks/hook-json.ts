// The JSON that hooks are given and print, which Claude Code defined and Codex has taken over.

import * as v from 'valibot';
import type { Answer } from '../agent-event.ts';
import type { HookCall, HookEvent } from './hook-event.ts';

const text = v.nullish(v.string(), '');
const Payload = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    hook_event_name: v.string(),
    session_id: v.pipe(v.string(), v.nonEmpty()),
    transcript_path: text,
    cwd: v.string(),
    agent_id: text,
    prompt_id: text,
    model: v.fallback(text, ''),
    source: text,
    reason: text,
    trigger: v.nullish(v.picklist(['manual', 'auto']), 'auto'),
    custom_instructions: text,
    prompt: text,
    command_name: text,
    command_args: text,
    last_assistant_message: text,
    context_window: v.nullish(v.object({ context_window_size: v.optional(v.number()) })),
  }),
);

const STARTS = { startup: 'new', fork: 'forked', clear: 'cleared', compact: 'compacted' } as const;

const LAST_WORDS_LENGTH = 60;

/** Within one line, since a reply of several blocks is joined by line breaks that no record has. */
function endOf(reply: string): string {
  const line = reply.trim().split('\n').at(-1) ?? '';
  return JSON.stringify([...line].slice(-LAST_WORDS_LENGTH).join('')).slice(1, -1);
}

function callOf(payload: v.InferOutput<typeof Payload>): HookCall | undefined {
  const { source, trigger, prompt } = payload;
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return {
        name: 'started',
        how: Object.hasOwn(STARTS, source) ? STARTS[source as keyof typeof STARTS] : 'resumed',
      };
    case 'PreCompact':
      return { name: 'compacting', trigger, focus: payload.custom_instructions.trim() || undefined };
    case 'PostCompact':
      return { name: 'compacted', trigger };
    case 'UserPromptSubmit':
      return { name: 'prompt', text: prompt, byUser: !prompt.startsWith('<task-notification>') };
    case 'UserPromptExpansion':
      return { name: 'command', command: payload.command_name, args: payload.command_args };
    case 'PreToolUse':
      return { name: 'tool' };
    case 'Stop':
      return {
        name: 'turn-ended',
        window: payload.context_window?.context_window_size,
        lastWords: endOf(payload.last_assistant_message),
      };
    case 'SessionEnd':
      return { name: 'ended', cleared: payload.reason === 'clear' };
    default:
      return undefined;
  }
}

export function parsePayload(input: string): HookEvent | undefined {
  const parsed = v.safeParse(Payload, input);
  // The parser's own message would quote the input, which may hold a secret.
  if (!parsed.success) throw new Error(`The input is not a hook's payload (${input.length} characters)`);
  const payload = parsed.output;
  const { session_id: id, transcript_path: transcript, cwd: directory, agent_id, model } = payload;
  // A subagent's hooks carry its parent's session id.
  if (agent_id) return undefined;
  const call = callOf(payload);
  const common = { session: { id, transcript, directory }, nameInAgent: payload.hook_event_name };
  return call && { ...call, ...common, model: model || undefined, turnId: payload.prompt_id || undefined };
}

export function formatAnswer({ name, nameInAgent: hookEventName }: HookEvent, answer: Answer): object | undefined {
  if (answer.do === 'allow') return undefined;
  if (answer.do === 'refuse') {
    const hookSpecificOutput = name === 'command' ? { hookEventName, suppressOriginalPrompt: true } : undefined;
    return { decision: 'block', reason: answer.reason, hookSpecificOutput };
  }
  if (name === 'turn-ended') return { decision: 'block', reason: answer.text };
  return { hookSpecificOutput: { hookEventName, additionalContext: answer.text } };
}
