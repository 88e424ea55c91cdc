import { convertToLlm, DEFAULT_COMPACTION_SETTINGS } from '@earendil-works/pi-coding-agent';
import { textIn } from '../../../platform/json.ts';
import type { Usage } from '../../link/agent-link.ts';
import { BRIEF_SYSTEM_PROMPT, type Marker, OUR_ENTRY, ROOT, type Standing } from '../protocol.ts';
import type { Context, Message, Pi } from './pi.ts';

/** The shortest time for which providers cache a prompt. */
const CACHE_MS = 5 * 60_000;

/** The session that pi's terminal shows, until pi leaves it. */
export class Conversation {
  readonly context: Context;
  /** After this, pi refuses all that is asked of it. */
  readonly ended: AbortSignal;
  readonly #pi: Pi;
  #dialogs = 0;
  /** Added in mid-run. pi writes these down only after the request that should carry them. */
  #unwritten: Message[] = [];

  constructor(pi: Pi, context: Context) {
    const ending = new AbortController();
    this.#pi = pi;
    this.context = context;
    this.ended = ending.signal;
    pi.on('session_shutdown', () => ending.abort());
    pi.on('ui_prompt_start', () => this.#dialogs++);
    pi.on('ui_prompt_end', () => this.#dialogs--);
    pi.on('context', ({ messages }) => {
      const missing = this.#unwritten.filter(({ content }) => !messages.some((message) => message.content === content));
      return missing.length > 0 ? { messages: [...messages, ...missing] } : undefined;
    });
    for (const written of ['turn_end', 'agent_settled'] as const) pi.on(written, () => void this.#unwritten.splice(0));
  }

  get isFree(): boolean {
    return this.#dialogs <= 0 && this.context.isIdle();
  }

  standing(): Standing {
    const { sessionManager, cwd } = this.context;
    const branch = sessionManager.getBranch();
    const repliedAt = branch.findLast(({ message }) => message?.role === 'assistant')?.message?.timestamp;
    return {
      session: { id: sessionManager.getSessionId(), transcript: sessionManager.getSessionFile() ?? '', directory: cwd },
      leaf: { id: branch.at(-1)?.id ?? ROOT, depth: branch.length },
      status: this.isFree ? 'idle' : this.#dialogs > 0 ? 'waiting' : 'busy',
      usage: { ...this.#limits(), cacheWarmUntil: repliedAt && repliedAt + CACHE_MS },
    };
  }

  /** For the model's next request. It sets nothing to work. */
  add(content: string): void {
    const message = { role: 'custom', customType: OUR_ENTRY, content, display: false, timestamp: Date.now() };
    if (!this.context.isIdle()) this.#unwritten.push(message);
    this.#pi.sendMessage(message, { triggerTurn: false });
  }

  submit(text: string): void {
    this.#pi.sendUserMessage(text, { deliverAs: 'followUp' });
  }

  /** Returns the entry's id. */
  mark(focus?: string): string {
    this.#pi.appendEntry(OUR_ENTRY, { version: 1, focus } satisfies Marker);
    return this.standing().leaf.id;
  }

  /** Nothing here runs a tool or keeps the answer. Tools stay declared, since they head the cached prompt. */
  async ask(prompt: string, hasConversation: boolean, signal: AbortSignal): Promise<string> {
    const { model, modelRegistry, sessionManager, thinkingLevel } = this.context;
    if (!model) throw new Error('no model is selected');
    const question = { role: 'user', content: prompt, timestamp: Date.now() };
    const request = hasConversation
      ? { messages: [...convertToLlm(sessionManager.buildSessionProjection().messages), question] }
      : { systemPrompt: BRIEF_SYSTEM_PROMPT, messages: [question] };
    const sessionId = hasConversation ? sessionManager.getSessionId() : undefined;
    const reasoning = thinkingLevel === 'off' ? undefined : thinkingLevel;
    const reply = await modelRegistry.streamSimple(model, request, { signal, sessionId, reasoning }).result();
    const text = textIn(reply.content);
    if (reply.errorMessage || !text) throw new Error(reply.errorMessage ?? 'the model gave no answer');
    return text;
  }

  #limits(): Usage {
    const { model } = this.context;
    const window = this.context.getContextUsage()?.contextWindow;
    const { enabled = true, reserveTokens, modelOverrides } = this.#pi.getSettings().compaction ?? {};
    const own = modelOverrides?.[`${model?.provider}/${model?.id}`]?.reserveTokens;
    const reserve = own ?? reserveTokens ?? DEFAULT_COMPACTION_SETTINGS.reserveTokens;
    return { window, compactsAt: enabled && window ? window - reserve : undefined };
  }
}
