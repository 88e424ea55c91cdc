import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  AgentInput,
  AgentLink,
  HookState,
  LinkEvents,
  LinkListener,
  SessionRef,
  Usage,
} from '../../delivery/agent-link.ts';
import { HOOK_PATH } from '../../delivery/hook-protocol.ts';
import type { LinkContext } from '../agent.ts';
import { flagAgainstHooks } from './arguments.ts';
import { CLEARING_LIMIT, ClassicHooks } from './classic-hooks.ts';
import { ModChannel } from './mod-channel.ts';
import type { Order } from './mod-protocol.ts';
import { PromptBox } from './prompt-box.ts';
import { readState, sessionOf } from './state-file.ts';

const STATE_POLL_MS = 500;
/** SessionStart follows the state file within a second; this allows for a loaded machine. */
const POLLS_BEFORE_HOOKS_ARE_OFF = 8;

/** Reaches Claude Code through its mod where it can, and through classic hooks and the prompt box where it cannot. */
export class ClaudeLink extends EventEmitter<LinkEvents> implements AgentLink {
  readonly clearingLimit = CLEARING_LIMIT;
  hooks: HookState = { name: 'awaited' };
  usage: Usage = {};
  readonly #context: LinkContext;
  readonly #mod = new ModChannel();
  readonly #promptBox: PromptBox;
  #sessionId?: string;

  constructor(context: LinkContext) {
    super();
    this.#context = context;
    this.#promptBox = new PromptBox(context.keyboard, () => this.#status());
  }

  listen(listener: LinkListener): void {
    const { settings, socket } = this.#context;
    const sessionStarted: LinkListener['sessionStarted'] = (session, how) => {
      this.#sessionId = session.id;
      return listener.sessionStarted(session, how);
    };
    const classicHooks = new ClassicHooks({
      sessionStarted,
      compacting: (call) => listener.compacting(call),
      // The hooks can only estimate what the mod knows.
      estimated: (usage) => this.#mod.loaded || this.#update({ usage }),
    });
    // A compaction that the mod lets go comes back as PreCompact, which is the clearing route.
    this.#mod.on('compacting', (call) => (settings.route === 'clear' ? call.allow() : listener.compacting(call)));
    this.#mod.on('abandoned', (call) => listener.abandoned(call));
    this.#mod.on('usage', (usage) => this.#update({ usage }));
    socket.serve((request) => {
      if (request.path !== HOOK_PATH) return this.#mod.handle(request);
      this.#update({ hooks: { name: 'working' } });
      return classicHooks.handle(request.body);
    });
    void this.#standInForHooks(sessionStarted);
  }

  get forkSharesCache(): boolean {
    return this.#mod.loaded;
  }

  async isIdle(): Promise<boolean> {
    return (await this.#status()) === 'idle';
  }

  async send(input: AgentInput, signal: AbortSignal): Promise<void> {
    const [order, typed]: [Order, string] =
      'prompt' in input
        ? [{ do: 'submit', text: input.prompt }, input.prompt]
        : [{ do: 'command', ...input }, `/${input.command} ${input.args ?? ''}`.trim()];
    // Even a loaded mod is refused from an Esc until the user's next input.
    await this.#mod.order(order).catch(() => this.#promptBox.submit(typed, signal));
  }

  async attach(text: string): Promise<'attached' | 'pasted'> {
    try {
      await this.#mod.order({ do: 'append', text });
      return 'attached';
    } catch {
      await this.#promptBox.paste(text);
      return 'pasted';
    }
  }

  async fork(session: SessionRef, prompt: string, signal: AbortSignal): Promise<string> {
    if (this.#mod.loaded) {
      try {
        return await this.#mod.order({ do: 'fork', prompt }, signal);
      } catch (error) {
        // A resumed session has no request to share until its next turn.
        if (!(error instanceof Error && error.message === 'nothing-to-fork')) throw error;
      }
    }
    const { forkHeadless } = await import('./headless-fork.ts');
    const { id: sessionId, transcript, directory } = session;
    return forkHeadless({ executable: this.#context.executable, sessionId, transcript, directory, prompt, signal });
  }

  #update(change: { hooks: HookState } | { usage: Usage }): void {
    Object.assign(this, change);
    this.emit('change');
  }

  async #status(): Promise<string | undefined> {
    return (await readState(this.#context.keyboard.agentPid, this.#sessionId))?.status;
  }

  /** Until a hook speaks: notices that hooks are off, and keeps the pane on the right session without them. */
  async #standInForHooks(sessionStarted: LinkListener['sessionStarted']): Promise<void> {
    const flag = flagAgainstHooks(this.#context.args);
    const reason = flag ? `${flag} turns hooks off` : 'Hooks are off (is disableAllHooks set?)';
    let pollsLeft = flag ? 0 : POLLS_BEFORE_HOOKS_ARE_OFF;
    for (;;) {
      await sleep(STATE_POLL_MS);
      const state = await readState(this.#context.keyboard.agentPid);
      if (this.hooks.name === 'working') return;
      if ((state || flag) && pollsLeft-- === 0) this.#update({ hooks: { name: 'off', reason } });
      if (state && pollsLeft < 0) await sessionStarted(sessionOf(state), 'opened');
    }
  }
}
