import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import xterm from '@xterm/headless';
import { spawn } from 'node-pty';
import { pickerLayout } from '../../src/ui/picker/picker-view.ts';

const SIZE = { columns: 120, rows: 38 };
const CLEAR_LINE = '\x15';
const INTERRUPT = '\x03';
/** A quick typist's pace. */
const BETWEEN_KEYS_MS = 90;

/** The query's line and the list, as a terminal shows them. The preview, which waits for a pause, is left out. */
class ListOnScreen {
  readonly terminal = new xterm.Terminal({ cols: SIZE.columns, rows: SIZE.rows, allowProposedApi: true });
  #lines: string[] = [];
  #changedAt = 0;

  receive(data: string): void {
    this.terminal.write(data, () => {
      const now = performance.now();
      const { list } = pickerLayout(SIZE);
      const lines = Array.from({ length: list.rows + 2 }, (_, row) =>
        this.terminal.buffer.active.getLine(row + 1)?.translateToString(false, 0, row > 0 ? list.columns : undefined),
      ).map((line) => line ?? '');
      if (lines.some((line, row) => line !== this.#lines[row])) this.#changedAt = now;
      this.#lines = lines;
    });
  }

  /** Waits until the query's line is as wanted and nothing has changed for a while. Returns the time of the last change. */
  async settled(isWanted: (queryLine: string) => boolean): Promise<number> {
    const stillToWait = (): number => this.#changedAt + BETWEEN_KEYS_MS - performance.now();
    while (!isWanted(this.#lines[0] ?? '') || stillToWait() > 0) await sleep(Math.max(10, stillToWait()));
    return this.#changedAt;
  }
}

/** Works the real picker in a pty. A key is timed until its results are on the screen, and not only its echo. */
export async function timePicker(
  queries: readonly string[],
  program: string = resolve('dist/bin.cjs'),
): Promise<{ usable: number; keystrokes: number[] }> {
  const list = new ListOnScreen();
  const began = performance.now();
  const pty = spawn(process.execPath, [program, 'sessions'], { cols: SIZE.columns, rows: SIZE.rows });
  list.terminal.onData((answer) => pty.write(answer));
  pty.onData((data) => list.receive(data));
  const usable = (await list.settled((line) => /\d of \d/.test(line))) - began;

  const keystrokes: number[] = [];
  for (const query of queries) {
    for (const [index, key] of [...query].entries()) {
      const pressedAt = performance.now();
      pty.write(key);
      if (key === ' ') await sleep(BETWEEN_KEYS_MS);
      else keystrokes.push((await list.settled((line) => line.includes(`› ${query.slice(0, index + 1)}`))) - pressedAt);
    }
    pty.write(CLEAR_LINE);
    await list.settled((line) => line.includes('›   '));
  }
  pty.write(INTERRUPT);
  await new Promise((resolve) => pty.onExit(resolve));
  return { usable, keystrokes };
}
