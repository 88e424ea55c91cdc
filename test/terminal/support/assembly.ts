// The display and the input router between two emulators, with no process and no real clock: for tests by the thousand.
import { EventEmitter } from 'node:events';
import { vi } from 'vitest';
import { Display } from '../../../src/terminal/display.ts';
import { InputRouter } from '../../../src/terminal/input/router.ts';
import { emulated, watchModes, writeNow } from './emulated.ts';

export const bytesOf = (text) => Buffer.from(text).toString('latin1');

/** `before` is what the shell had printed. Needs fake timers. */
export function assemble({
  columns = 60,
  rows = 10,
  paneColumns = 20,
  statusRows = 0,
  hotkey = 'ctrl+\\',
  before = '',
} = {}) {
  const terminal = emulated(columns, rows);
  const changedModes = watchModes(terminal);
  writeNow(terminal, before);
  const seen = { written: '', sent: '', sizes: [], events: [] };
  const answers = [];
  terminal.onData((answer) => answers.push(answer));

  const events = new EventEmitter();
  for (const name of ['input', 'hotkey', 'typed', 'agent-clicked', 'selected', 'status']) {
    events.on(name, (...details) => seen.events.push([name, ...details]));
  }
  const writeBytes = (bytes) => {
    seen.written += bytes;
    writeNow(terminal, Buffer.from(bytes, 'latin1'));
  };
  const real = { write: (text) => writeBytes(bytesOf(text)), writeBytes, passNewlinesUnchanged() {} };
  const resizeAgent = (size) => seen.sizes.push(size);
  const display = new Display({ real, events, resizeAgent }, { columns, rows }, { paneColumns, statusRows });
  const send = (bytes) => {
    seen.sent += bytes.toString('latin1');
  };
  const router = new InputRouter({ hotkey, display, events, send });

  function settle() {
    while (answers.length > 0) router.receive(answers.shift());
    vi.runAllTimers();
  }
  settle();
  return {
    ...{ terminal, display, router, events, seen, settle, changedModes },
    heard: (name) => seen.events.filter(([each]) => each === name).map(([, details]) => details),
    print(text) {
      display.receive(bytesOf(text));
      settle();
    },
    type(...chunks) {
      for (const chunk of chunks) router.receive(bytesOf(chunk));
      settle();
    },
    show(changes) {
      display.show(changes);
      settle();
    },
    lines: () =>
      Array.from({ length: terminal.rows }, (_, row) =>
        terminal.buffer.active
          .getLine(terminal.buffer.active.baseY + row)
          .translateToString(true)
          .trimEnd(),
      ),
  };
}

/** Cuts bytes into pieces of these lengths, over and over. */
export function cut(bytes, lengths) {
  const pieces = [];
  for (let at = 0; at < bytes.length; at += pieces.at(-1).length) {
    pieces.push(bytes.slice(at, at + lengths[pieces.length % lengths.length]));
  }
  return pieces;
}
