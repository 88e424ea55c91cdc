import * as v from 'valibot';
import registered from '../../../plugin/hooks/hooks.json' with { type: 'json' };
import type { Handover, LinkListener, Usage } from '../../delivery/agent-link.ts';
import type { HookReply } from '../../delivery/hook-protocol.ts';
import { splitIntoParts } from '../../handoff/parts.ts';

/** Past this, Claude Code gives the model a 2 KB preview of a hook's context instead of the text. */
const HOOK_ALLOWANCE = 10_000;
const PART_COUNT = registered.hooks.SessionStart.find(({ matcher }) => matcher === 'clear')?.hooks.length ?? 1;
/** One hook is spare, because parts lose room to their labels and end at line breaks. */
export const CLEARING_LIMIT = (PART_COUNT - 1) * HOOK_ALLOWANCE;

// Claude Code compacts this far short of its window, and treats a larger window as this one.
const COMPACTION_RESERVE = 33_000;
const LARGEST_COMPACTION_WINDOW = 400_000;

const common = {
  session_id: v.string(),
  transcript_path: v.string(),
  cwd: v.string(),
  agent_id: v.nullish(v.string()),
};
const Payload = v.variant('hook_event_name', [
  v.object({ ...common, hook_event_name: v.literal('SessionStart'), source: v.string() }),
  v.object({
    ...common,
    hook_event_name: v.literal('PreCompact'),
    trigger: v.picklist(['manual', 'auto']),
    custom_instructions: v.nullish(v.string()),
  }),
  v.object({
    ...common,
    hook_event_name: v.literal('Stop'),
    context_window: v.nullish(v.object({ context_window_size: v.number() })),
  }),
]);
type Payload<Name = string> = Extract<v.InferOutput<typeof Payload>, { hook_event_name: Name }>;

const Call = v.object({ args: v.array(v.string()), input: v.pipe(v.string(), v.parseJson(), Payload) });

interface HookListener extends Pick<LinkListener, 'sessionStarted' | 'compacting'> {
  estimated(usage: Usage): void;
}

/** Speaks the dialect of Claude Code's command hooks. */
export class ClassicHooks {
  readonly #listener: HookListener;
  /** The hooks of one /clear run side by side, and each takes its own part of one answer. */
  #lastClear?: { sessionId: string; handover: Promise<Handover | undefined> };

  constructor(listener: HookListener) {
    this.#listener = listener;
  }

  async handle(body: unknown): Promise<HookReply> {
    const { args, input } = v.parse(Call, body);
    // A subagent's hooks carry its parent's session id.
    if (input.agent_id) return {};
    switch (input.hook_event_name) {
      case 'SessionStart':
        return this.#sessionStart(input, Number(args[0]));
      case 'PreCompact':
        return this.#preCompact(input);
      case 'Stop': {
        const window = input.context_window?.context_window_size;
        const compactsAt = window && Math.min(window, LARGEST_COMPACTION_WINDOW) - COMPACTION_RESERVE;
        if (window) this.#listener.estimated({ window, compactsAt });
        return {};
      }
    }
  }

  async #sessionStart(input: Payload<'SessionStart'>, partNumber: number): Promise<HookReply> {
    const session = { id: input.session_id, transcript: input.transcript_path, directory: input.cwd };
    if (input.source !== 'clear') {
      // Every compaction, our own too, fires SessionStart for the session that is already running.
      if (input.source !== 'compact') await this.#listener.sessionStarted(session, 'opened');
      return {};
    }
    if (this.#lastClear?.sessionId !== session.id) {
      this.#lastClear = { sessionId: session.id, handover: this.#listener.sessionStarted(session, 'cleared') };
    }
    const handover = await this.#lastClear.handover;
    const part = handover && splitIntoParts(handover.text, handover.id, HOOK_ALLOWANCE)[partNumber - 1];
    return part ? { output: { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: part } } } : {};
  }

  #preCompact({ trigger, custom_instructions }: Payload<'PreCompact'>): Promise<HookReply> {
    return new Promise((reply) => {
      this.#listener.compacting({
        route: 'clear',
        trigger,
        focus: custom_instructions?.trim() || undefined,
        allow: () => reply({}),
        refuse: (reason) => reply({ output: { decision: 'block', reason } }),
      });
    });
  }
}
