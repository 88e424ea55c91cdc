import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LinkContext } from '../agent.ts';
import type { HookRelay } from '../hooks/hook-relay.ts';
import type { AgentLink } from '../link/agent-link.ts';
import { flagAgainstHooks } from './arguments.ts';
import { shownJob } from './shown-job.ts';
import { type ClaudeState, readState, sessionOf, watchedJobs } from './state-file.ts';

const STATE_POLL_MS = 500;
/** SessionStart follows the state file within a second; this allows for a loaded machine. */
const POLLS_BEFORE_HOOKS_ARE_OFF = 8;
const ANOTHER_LAUNCH = 'This background session was started without our hooks, so /compact is left to Claude Code.';

/** Which of Claude Code's processes has its conversation on show: the one that we started, or a background job. */
export class ShownProcess {
  pid?: number;
  readonly #everShown = new Set<number>();
  readonly #context: LinkContext;
  readonly #relay: HookRelay;
  readonly #onChange: (hooks: AgentLink['hooks']) => void;

  constructor(context: LinkContext, relay: HookRelay, onChange: (hooks: AgentLink['hooks']) => void) {
    this.#context = context;
    this.#relay = relay;
    this.#onChange = onChange;
  }

  get state(): ClaudeState | undefined {
    const own = this.#ownState();
    if (!own?.parkedJobId) return own;
    const known = { parkedJobId: own.parkedJobId, lastShown: this.pid };
    return shownJob(watchedJobs(), this.#context.keyboard.agentScreen().lines, known);
  }

  /** Resolves to the process, once the lifecycle has been told of any change. */
  async look(): Promise<number | undefined> {
    const { parkedJobId } = this.#ownState() ?? {};
    const job = parkedJobId ? this.state : undefined;
    const before = this.pid;
    const shown = parkedJobId ? job?.pid : this.#relay.ownProcess;
    this.pid = shown;
    if (!job || job.pid === before) return shown;
    const isCopy = job.jobId === parkedJobId && !this.#everShown.has(job.pid);
    this.#everShown.add(job.pid);
    const call = this.#relay.latestCallOf(job.sessionId);
    this.#onChange(call ? { name: 'working' } : { name: 'off', advice: ANOTHER_LAUNCH });
    await this.#relay.found(call?.session ?? sessionOf(job), isCopy ? 'forked' : 'resumed');
    return shown;
  }

  /** Keeps the pane on the right conversation between calls, and notices if no hook ever speaks. */
  async watch(): Promise<void> {
    const relay = this.#relay;
    const { args, withoutHooks } = this.#context;
    const flag = flagAgainstHooks(args);
    const cause = flag ? `${flag} turns hooks off` : 'Hooks are off (is disableAllHooks set?)';
    const advice = withoutHooks ?? `${cause}, so /compact is left to Claude Code.`;
    let pollsLeft = flag || withoutHooks ? 0 : POLLS_BEFORE_HOOKS_ARE_OFF;
    for (;;) {
      await sleep(STATE_POLL_MS);
      await this.look();
      const { state } = this;
      const isSilent = relay.ownProcess === undefined;
      if (isSilent && (state || flag) && pollsLeft-- === 0) this.#onChange({ name: 'off', advice });
      if (!state) continue;
      const session = sessionOf(state);
      const { id, transcript = '' } = relay.session ?? {};
      const hasMoved = session.id === id && !existsSync(transcript) && existsSync(session.transcript);
      if (hasMoved || (isSilent && pollsLeft < 0 && session.id !== id)) await relay.found(session, 'noticed');
    }
  }

  /** Behind a launcher script, the process that we started is not Claude Code itself. */
  #ownState(): ClaudeState | undefined {
    return readState(this.#context.keyboard.agentPid) ?? readState(this.#relay.ownProcess);
  }
}
