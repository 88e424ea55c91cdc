import { readdir, readFile } from 'node:fs/promises';
import type { AgentKeyboard } from '../agent.ts';
import type { HookState } from '../link/agent-link.ts';
import { inCodexHome } from './home.ts';

const POLL_MS = 250;
const TRUST_ENTRY = /<session-flags>\/config\.toml:(?:pre_compact|session_start):0:0"\]\s*trusted_hash.*/g;

const ASKING: HookState = {
  name: 'off',
  advice:
    'Codex asks once whether to trust new hooks. Ours tell this pane when to hand off, and run on this machine only.',
};
const DECLINED: HookState = {
  name: 'off',
  advice: 'Our hooks are not trusted, so /compact is left to Codex. Trust them in /hooks, then restart.',
};

/** The user's answer is in config.toml, or in a profile beside it. */
async function trustEntries(): Promise<string> {
  const names = (await readdir(inCodexHome('.')).catch(() => [])).filter((name) => name.endsWith('config.toml'));
  const texts = await Promise.all(names.map((name) => readFile(inCodexHome(name), 'utf8').catch(() => '')));
  return texts.join('\n').match(TRUST_ENTRY)?.join() ?? '';
}

/** Codex skips untrusted hooks in silence, and runs no hook before the first prompt. This finds out sooner. */
export class TrustWatch {
  readonly #keyboard: AgentKeyboard;
  readonly #report: (state: HookState) => void;
  readonly #timer = setInterval(() => void this.#look(), POLL_MS);
  readonly #atLaunch = trustEntries();
  #state: HookState = { name: 'awaited' };

  constructor(keyboard: AgentKeyboard, report: (state: HookState) => void) {
    this.#keyboard = keyboard;
    this.#report = report;
  }

  /** A whole turn has passed, so hooks that are still silent are off. */
  turnEnded(): void {
    this.stop();
    this.#set(DECLINED);
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  async #look(): Promise<void> {
    if (this.#keyboard.agentScreen().lines.some((line) => line.includes('Hooks need review'))) return this.#set(ASKING);
    if (this.#state.name === 'awaited') return;
    if ((await trustEntries()) === (await this.#atLaunch)) return this.#set(DECLINED);
    this.stop();
    this.#set({ name: 'awaited' });
  }

  #set(state: HookState): void {
    if (state === this.#state) return;
    this.#state = state;
    this.#report(state);
  }
}
