import { resolve } from 'node:path';
import xterm from '@xterm/headless';
import { spawn } from 'node-pty';

const SIZE = { cols: 120, rows: 38 };
const CLEAR_LINE = '\x15';
const INTERRUPT = '\x03';
/** A quick typist's pace. */
const BETWEEN_KEYS_MS = 90;

/** Works the real picker in a pty, and times what reaches the screen. */
export async function timePicker(queries: readonly string[]): Promise<{ usable: number; keystrokes: number[] }> {
  const screen = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
  let waiting: { isShown(line: string): boolean; done(): void } | undefined;
  const until = (isShown: (line: string) => boolean, act: () => void): Promise<number> =>
    new Promise((resolve) => {
      const start = performance.now();
      waiting = { isShown, done: () => resolve(performance.now() - start) };
      act();
    });

  const began = performance.now();
  const pty = spawn(process.execPath, [resolve('dist/bin.cjs'), 'sessions'], SIZE);
  screen.onData((answer) => pty.write(answer));
  pty.onData((data) =>
    screen.write(data, () => {
      if (waiting?.isShown(screen.buffer.active.getLine(1)?.translateToString() ?? '')) waiting.done();
    }),
  );
  await until(
    (line) => /\d of \d/.test(line),
    () => {},
  );
  const usable = performance.now() - began;

  const keystrokes: number[] = [];
  for (const query of queries) {
    for (const [index, key] of [...query].entries()) {
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_KEYS_MS));
      if (key === ' ') pty.write(key);
      else
        keystrokes.push(
          await until(
            (line) => line.includes(`› ${query.slice(0, index + 1)}`),
            () => pty.write(key),
          ),
        );
    }
    await until(
      (line) => line.includes('›   '),
      () => pty.write(CLEAR_LINE),
    );
  }
  pty.write(INTERRUPT);
  await new Promise((resolve) => pty.onExit(resolve));
  return { usable, keystrokes };
}
