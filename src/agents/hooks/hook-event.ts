import * as v from 'valibot';
import type { SessionRef } from '../link/agent-link.ts';

/** Where the agents' hooks differ. Their payloads have one shape. */
export interface HookDialect {
  /** The most context that one hook may give, as `sizeOf` counts it. */
  allowance: number;
  sizeOf(text: string): number;
  /** The most characters that the hooks of one event carry together. */
  capacity: number;
  /** Whether the agent's own summary is in the transcript by the time that its hooks can add to it. */
  summaryComesFirst: boolean;
  refuseCompaction(reason: string): object;
  /** For an agent whose turn a hook can prolong, by giving it more to read. */
  prolongTurn?(text: string): object;
  /** For an agent that would send `/compact some text` to its model: that text. */
  compactionAskedBy?(prompt: string): string | undefined;
  /** For an agent that takes slash commands from us: which of them it means by this name. */
  ourCommand?(name: string): 'handoff' | 'pickup' | undefined;
}

export type Trigger = 'manual' | 'auto';

type Happening =
  | { name: 'started'; how: 'new' | 'resumed' | 'cleared' | 'compacted' }
  | { name: 'compacting'; trigger: Trigger; focus?: string }
  | { name: 'compacted'; trigger: Trigger }
  | { name: 'prompt'; text: string; byUser: boolean }
  | { name: 'command'; command: string; args: string }
  | { name: 'tool' }
  /** `lastWords` is the end of the reply, spelt as its record spells it. */
  | { name: 'turn-ended'; window?: number; model?: string; lastWords?: string }
  | { name: 'ended'; cleared: boolean };

export type HookEvent = Happening & { session: SessionRef; nameInAgent: string };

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

const STARTS = { startup: 'new', clear: 'cleared', compact: 'compacted' } as const;

const LAST_WORDS_LENGTH = 60;

/** Within one line, since a reply of several blocks is joined by line breaks that no record has. */
function endOf(reply: string): string {
  const line = reply.trim().split('\n').at(-1) ?? '';
  return JSON.stringify([...line].slice(-LAST_WORDS_LENGTH).join('')).slice(1, -1);
}

function happeningOf(payload: v.InferOutput<typeof Payload>): Happening | undefined {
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
        model: payload.model || undefined,
        lastWords: endOf(payload.last_assistant_message),
      };
    case 'SessionEnd':
      return { name: 'ended', cleared: payload.reason === 'clear' };
    default:
      return undefined;
  }
}

/** Nothing for a call that is not about a main conversation. Throws if the input is not a hook's payload. */
export function parseHookEvent(input: string): HookEvent | undefined {
  const parsed = v.safeParse(Payload, input);
  // The parser's own message would quote the input, which may hold a secret.
  if (!parsed.success) throw new Error(`The input is not a hook's payload (${input.length} characters)`);
  const payload = parsed.output;
  const { session_id: id, transcript_path: transcript, cwd: directory, agent_id, model } = payload;
  // A subagent's hooks carry its parent's session id. An ephemeral thread has no transcript.
  if (agent_id || !transcript || /review|guardian/.test(model.replace(/preview/g, ''))) return undefined;
  const happening = happeningOf(payload);
  return happening && { ...happening, session: { id, transcript, directory }, nameInAgent: payload.hook_event_name };
}

export function contextOutput({ nameInAgent }: HookEvent, context: string): object {
  return { hookSpecificOutput: { hookEventName: nameInAgent, additionalContext: context } };
}
