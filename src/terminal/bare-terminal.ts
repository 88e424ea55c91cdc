import { constants } from 'node:os';
import { hostInTerminal } from './open-terminal.ts';
import type { Hosted } from './process/agent-process.ts';
import type { Terminal } from './terminal.ts';

/** The terminal with no agent in it, for a screen of ours alone. It is given back on `close`, or on a signal. */
export function openBareTerminal(hotkey: string): { terminal: Terminal; close(): void } {
  let exit: (code: number) => void;
  const nothing = (): void => {};
  const nobody: Hosted = {
    ...{ pid: 0, onOutput: nothing, write: nothing, resize: nothing, drain: nothing, signal: nothing, endNow: nothing },
    exited: new Promise((resolve) => {
      exit = resolve;
    }),
    end: (signal) => exit(128 + constants.signals[signal]),
  };
  // To make the terminal ready for an agent's own drawing would take a run of stty.
  const options = { hotkey, paneColumns: (): number => 0, firstOverlay: { lines: [] } };
  return { terminal: hostInTerminal(options, () => nobody), close: () => exit(0) };
}
