import { EventEmitter } from 'node:events';
import type { Terminal, TerminalEvents } from './terminal.ts';

/** The host loads after the agent has started. The latest of each of these waits for its first listener. */
const KEPT_UNTIL_HEARD = ['status', 'title', 'hotkey'] as const;

/** The emitter that the terminal's parts use, and the way in for the host's listeners. */
export function hostEvents(): { events: EventEmitter<TerminalEvents>; on: Terminal['on'] } {
  const emitter = new EventEmitter();
  const missed = new Map<string, unknown[]>();
  for (const name of KEPT_UNTIL_HEARD) {
    emitter.on(name, (...args) => emitter.listenerCount(name) === 1 && missed.set(name, args));
  }
  return {
    events: emitter as EventEmitter<TerminalEvents>,
    on(name, listener) {
      // A listener's fault must not cut a read short or end the agent. It becomes a rejection, for the host to report.
      emitter.on(name, async (...args) => listener(...(args as TerminalEvents[typeof name])));
      const args = missed.get(name);
      missed.delete(name);
      if (args) queueMicrotask(() => emitter.emit(name, ...args));
    },
  };
}
