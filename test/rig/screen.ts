import xterm from '@xterm/headless';
import { spawn } from 'node-pty';

export const KEY = {
  enter: '\r',
  escape: '\x1b',
  tab: '\t',
  up: '\x1b[A',
  down: '\x1b[B',
  left: '\x1b[D',
  hotkey: '\x1c',
  ctrlC: '\x03',
  ctrlU: '\x15',
};

const PATIENCE_MS = Number(process.env.TEST_PATIENCE_MS ?? 30_000);

/** A program in a real pty, seen through a terminal emulator. */
export class Screen {
  exitCode = undefined;
  /** Kept until the screen changes, since most looks at it find nothing new. */
  #lines = undefined;

  constructor(command, args, { cwd, env, columns = 160, rows = 40 }) {
    this.terminal = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    this.pty = spawn(command, args, { cwd, env, cols: columns, rows });
    const forgetLines = () => {
      this.#lines = undefined;
    };
    this.pty.onData((data) => this.terminal.write(data, forgetLines));
    this.terminal.onResize(forgetLines);
    this.terminal.onData((answer) => this.exitCode === undefined && this.pty.write(answer));
    this.exited = new Promise((resolve) => {
      this.pty.onExit(({ exitCode, signal }) => {
        this.exitCode = signal ? 128 + signal : exitCode;
        resolve(this.exitCode);
      });
    });
  }

  get lines() {
    const { active } = this.terminal.buffer;
    this.#lines ??= Array.from({ length: this.terminal.rows }, (_, row) =>
      active.getLine(active.baseY + row).translateToString(true),
    );
    return this.#lines;
  }

  get text() {
    return this.lines.join('\n');
  }

  /** The side pane's words, as one line. */
  get pane() {
    const { lines } = this;
    const width = lines[0].length - lines[0].indexOf('╭─ Handoff');
    if (width > lines[0].length) return '';
    const inside = lines.map((line) => line.slice(line.lastIndexOf('│', line.length - 2) + 1, -1));
    return inside.slice(1).join(' ').replace(/\s+/g, ' ');
  }

  press(...keys) {
    for (const key of keys) this.pty.write(key);
  }

  paste(text) {
    this.pty.write(`\x1b[200~${text}\x1b[201~`);
  }

  resize(columns, rows) {
    this.terminal.resize(columns, rows);
    this.pty.resize(columns, rows);
  }

  async until(condition, what = String(condition)) {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const outcome = await condition();
      if (outcome) return outcome;
      if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}. The screen:\n${this.text}`);
      await new Promise((resolve) => setTimeout(resolve, 15));
    }
  }

  shows(wanted) {
    return this.until(() => matches(this.text, wanted), wanted);
  }

  paneShows(wanted) {
    return this.until(() => matches(this.pane, wanted), `${wanted} in the pane`);
  }

  hides(unwanted) {
    return this.until(() => !matches(this.text, unwanted), `${unwanted} to go`);
  }

  /** The pane may go on quoting what the agent has cleared. */
  agentHides(unwanted) {
    const besidePane = (line) => (this.pane ? line.slice(0, line.lastIndexOf('│', line.length - 2)) : line);
    return this.until(() => !matches(this.lines.map(besidePane).join('\n'), unwanted), `${unwanted} to go`);
  }
}

function matches(text, wanted) {
  return typeof wanted === 'string' ? text.includes(wanted) : text.match(wanted);
}
