import xterm from '@xterm/headless';
import { type IPty, spawn } from 'node-pty';

const SIZE = { cols: 200, rows: 50 };
const WAIT_TIMEOUT_MS = 30_000;

export interface Place {
  project: string;
  env: Record<string, string>;
}

/** A program in a pty, timed from outside. Times end at the pty: no real terminal's drawing is in them. */
export class Probe {
  readonly exited: Promise<unknown>;
  readonly startedAt = performance.now();
  readonly #pty: IPty;
  /** Only for programs that must be read off the screen, because it costs time of its own. */
  readonly #screen?: xterm.Terminal;
  #watch?: (output: string, arrivedAt: number) => void;

  constructor([command = '', ...args]: string[], { project, env }: Place, { emulated = false } = {}) {
    const pty = spawn(command, args, { ...SIZE, cwd: project, env });
    const screen = emulated ? new xterm.Terminal({ ...SIZE, allowProposedApi: true }) : undefined;
    screen?.onData((answer) => pty.write(answer));
    pty.onData((output) => {
      const arrivedAt = performance.now();
      if (screen) screen.write(output, () => this.#watch?.(output, arrivedAt));
      else this.#watch?.(output, arrivedAt);
      // tmux waits to hear what the terminal is.
      if (!screen && output.includes('\x1b[c')) pty.write('\x1b[?62;22c');
    });
    this.exited = new Promise((resolve) => pty.onExit(resolve));
    this.#pty = pty;
    this.#screen = screen;
  }

  get pid(): number {
    return this.#pty.pid;
  }

  get text(): string {
    const page = this.#screen?.buffer.active;
    const lineAt = (row: number): string => page?.getLine(page.baseY + row)?.translateToString(true) ?? '';
    return Array.from({ length: SIZE.rows }, (_, row) => lineAt(row)).join('\n');
  }

  /** Types, and resolves to the milliseconds until output arrives after which `isDone` holds. */
  time(keys: string, isDone: (output: string) => boolean, from: number = performance.now()): Promise<number> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(new Error(`Gave up waiting for ${isDone}\n${this.text.trimEnd()}`));
      const timer = setTimeout(giveUp, WAIT_TIMEOUT_MS).unref();
      this.#watch = (output, arrivedAt) => {
        if (!isDone(output)) return;
        this.#watch = undefined;
        clearTimeout(timer);
        resolve(arrivedAt - from);
      };
      if (keys) this.#pty.write(keys);
      else this.#watch('', from);
    });
  }

  untilSign(keys: string, sign: string): Promise<number> {
    return this.time(keys, (output) => output.includes(sign));
  }

  untilShown(keys: string, pattern: RegExp, from?: number): Promise<number> {
    return this.time(keys, () => pattern.test(this.text), from);
  }

  async end(keys?: string): Promise<void> {
    if (keys) this.#pty.write(keys);
    else this.#pty.kill('SIGTERM');
    await this.exited;
  }
}
