import type { AgentEvent, Answer, Limits, SessionRef, Trigger } from '../agent-event.ts';

/** How one agent's hooks speak. */
export interface HookDialect extends Limits {
  /** Nothing for a call that is not about a main conversation. Throws if the input is not a hook's payload. */
  parse(input: string): HookEvent | undefined;
  /** What the hook prints, if anything. */
  format(event: HookEvent, answer: Answer): object | undefined;
  /** Whether a hook can prolong a turn, by giving the agent more to read. */
  prolongsTurns?: boolean;
  /** For an agent that would send `/compact some text` to its model: that text. */
  compactionAskedBy?(prompt: string): string | undefined;
  /** For an agent that tells no hook of its compactions: whether there has been one. */
  compactedSince?(transcript: string, time: number): Promise<boolean>;
  /** For an agent that takes slash commands from us: which of them it means by this name. */
  ourCommand?(name: string): 'handoff' | 'pickup' | undefined;
}

export type HookCall =
  | { name: 'started'; how: 'new' | 'resumed' | 'forked' | 'cleared' | 'compacted' }
  /** As `started`, where the agent throws the answer away. */
  | { name: 'found'; how: 'resumed' | 'cleared' }
  | { name: 'compacting'; trigger: Trigger; focus?: string; doubt?: string }
  | { name: 'compacted'; trigger: Trigger }
  | { name: 'prompt'; text: string; byUser: boolean }
  | { name: 'command'; command: string; args: string }
  | { name: 'tool' }
  /** `lastWords` is the end of the reply, spelt as its record spells it. */
  | { name: 'turn-ended'; window?: number; lastWords?: string }
  | { name: 'ended'; cleared: boolean };

/** It goes over the socket, to a wrapper that may be of an earlier release. */
export type HookEvent = HookCall & {
  /** Its transcript may be empty, or have moved. */
  session: SessionRef;
  nameInAgent: string;
  model?: string;
  /** The id of the turn that the conversation is in, or has just ended. */
  turnId?: string;
  /** The id of the agent's process. */
  caller?: number;
};

/** Nothing for a call that is no part of a handoff's life. */
export function agentEventOf(hook: HookEvent, { prolongsTurns }: HookDialect): AgentEvent | undefined {
  if (hook.name === 'ended' || hook.name === 'command' || (hook.name === 'turn-ended' && !prolongsTurns))
    return undefined;
  return hook.name === 'compacting' ? { ...hook, route: 'clear' } : hook;
}
