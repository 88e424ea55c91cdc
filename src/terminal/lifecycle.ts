import { constants } from 'node:os';
import type { Display } from './display.ts';
import type { Hosted } from './process/agent-process.ts';
import { isStopped, stopOwnJob } from './process/job-control.ts';
import type { RealTerminal } from './process/real-terminal.ts';

import { rewordingOf } from './screen/rewording.ts';

const ENDING_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM'] as const;
type EndingSignal = (typeof ENDING_SIGNALS)[number];

/** Keeps a signal that comes while we are starting from ending or stopping us. Node then delivers it, a moment later. */
export function deferSignals(): void {
  for (const signal of [...ENDING_SIGNALS, 'SIGTSTP', 'SIGCHLD']) process.on(signal, () => {});
}

/** Gives the terminal back whenever we lose our claim to it: on loan, on Ctrl+Z, and at every kind of ending. */
export class Lifecycle {
  readonly exited: Promise<number>;
  readonly #agent: Hosted;
  readonly #real: RealTerminal;
  readonly #display: Display;
  #state: 'running' | 'suspending' | 'lent' | 'ended' = 'running';
  #loan: Promise<unknown> = Promise.resolve();
  #endedBy?: EndingSignal;

  constructor(agent: Hosted, real: RealTerminal, display: Display, rewordAtExit?: (line: string) => string) {
    this.#agent = agent;
    this.#real = real;
    this.#display = display;
    for (const signal of ENDING_SIGNALS) process.on(signal, () => this.end(signal));
    process.on('SIGTSTP', () => this.#suspend());
    process.on('SIGCHLD', () => this.#state === 'running' && isStopped(agent.pid) && this.#suspend());
    process.on('exit', () => this.#abandon());
    this.exited = this.#outlastAgent(rewordAtExit);
  }

  end(signal: EndingSignal): void {
    // A terminal in its ordinary modes turns Ctrl+C and Ctrl+\ into signals, and those are meant for the borrower.
    if (this.#state === 'lent' && (signal === 'SIGINT' || signal === 'SIGQUIT')) return;
    if (this.#state === 'ended') process.exit(128 + constants.signals[signal]);
    this.#endedBy ??= signal;
    this.#agent.end(signal);
  }

  async lend<Result>(borrower: () => Promise<Result>): Promise<Result> {
    if (this.#state !== 'running') throw new Error('The terminal is not ours to lend.');
    this.#state = 'lent';
    this.#leave('lent');
    // Node stops reading stdin only on the next tick.
    const loan = new Promise(setImmediate).then(borrower).finally(() => {
      if (this.#state !== 'lent') return;
      this.#state = 'running';
      this.#comeBack();
    });
    this.#loan = loan.catch(() => {});
    return loan;
  }

  async #outlastAgent(reword?: (line: string) => string): Promise<number> {
    const exitCode = await this.#agent.exited;
    this.#agent.signal(this.#endedBy ? 'SIGKILL' : 'SIGHUP');
    // Someone who is typing in an editor gets to finish.
    if (!this.#endedBy) await this.#loan;
    if (this.#display.cursorQuestions.areOpen) await this.#display.answered();
    if (reword) this.#display.receive(rewordingOf(this.#display.emulator, reword));
    this.#state = 'ended';
    this.#leave('ended');
    return exitCode;
  }

  /** Our process is exiting with the agent still there: by an exception, or by a call to `process.exit`. */
  #abandon(): void {
    if (this.#state === 'ended') return;
    this.#state = 'ended';
    try {
      this.#agent.endNow();
    } finally {
      this.#leave('ended');
    }
  }

  async #suspend(): Promise<void> {
    // A borrower that suspends itself takes us along, and sees to the terminal.
    if (this.#state === 'lent') stopOwnJob();
    if (this.#state !== 'running') return;
    this.#state = 'suspending';
    this.#agent.signal('SIGSTOP');
    this.#agent.drain();
    await this.#display.answered();
    if (this.#state !== 'suspending') return;
    this.#state = 'running';
    if (this.#endedBy) return;
    this.#leave('suspended');
    stopOwnJob();
    this.#comeBack();
    this.#agent.signal('SIGCONT');
  }

  #leave(reason: 'lent' | 'suspended' | 'ended'): void {
    try {
      this.#display.leave(reason);
    } finally {
      this.#real.release();
    }
  }

  #comeBack(): void {
    this.#real.take();
    this.#display.comeBack();
    // A job in the background is not told of a resize.
    if (process.platform !== 'win32') process.kill(process.pid, 'SIGWINCH');
  }
}
