import { agentSize, Display } from './display.ts';
import { hostEvents } from './host-events.ts';
import { InputRouter } from './input/router.ts';
import { deferSignals, Lifecycle } from './lifecycle.ts';
import { FirstScreen } from './output/first-screen.ts';
import { AgentProcess, type Hosted } from './process/agent-process.ts';
import { RealTerminal, realSize } from './process/real-terminal.ts';
import type { Room } from './screen/compositor.ts';
import { PASTE_END, PASTE_START, setClipboard } from './sequences.ts';
import type { Frame, Size, Terminal, TerminalOptions } from './terminal.ts';

/** The emulator cannot be narrower than one wide character. */
const MIN_AGENT_COLUMNS = 2;
const CONTROLS_BUT_WHITESPACE = /[^\P{Cc}\t\n\r]/gu;

/** Starts the agent, then takes over the terminal. Both stdin and stdout must be that terminal. */
export function openTerminal(options: TerminalOptions): Terminal {
  return hostInTerminal(options, (size) => new AgentProcess(options, size));
}

/** The same, round anything that can stand in for a process. */
export function hostInTerminal(
  options: Pick<TerminalOptions, 'hotkey' | 'paneColumns' | 'statusRows' | 'rewordAtExit'> & { firstOverlay?: Frame },
  start: (size: Size) => Hosted,
): Terminal {
  const roomAt = (size: Size): Room => ({
    paneColumns: Math.max(0, Math.min(options.paneColumns(size), size.columns - MIN_AGENT_COLUMNS)),
    statusRows: options.statusRows?.(size) ?? 0,
  });
  const firstSize = realSize();
  const firstRoom = roomAt(firstSize);
  deferSignals();
  const agent = start(agentSize(firstSize, firstRoom));

  const { events, on } = hostEvents();
  const real = new RealTerminal();
  real.take();
  const wiring = { real, events, resizeAgent: (size: Size): void => agent.resize(size) };
  const display = new Display(wiring, firstSize, firstRoom, options.firstOverlay);
  const input = new InputRouter({ hotkey: options.hotkey, display, events, send: (bytes) => agent.write(bytes) });
  const lifecycle = new Lifecycle(agent, real, display, options.rewordAtExit);

  const firstScreen = new FirstScreen();
  agent.onOutput((bytes) => {
    display.receive(bytes);
    firstScreen.follow(bytes);
  });
  real.listen(
    (bytes) => input.receive(bytes),
    () => lifecycle.end('SIGHUP'),
  );
  process.on('SIGWINCH', () => {
    const size = realSize();
    display.resize(size, roomAt(size));
    events.emit('resize', size);
  });

  return {
    get size() {
      return display.size;
    },
    agentPid: agent.pid,
    agentHasDrawn: firstScreen.drawn,
    exited: lifecycle.exited,
    on,

    layOut: () => display.show(roomAt(display.size)),
    drawPane: (pane) => display.show({ pane }),
    drawOverlay: (overlay) => display.show({ overlay }),
    drawNotice: (notice) => display.show({ notice }),
    setFocus(focus) {
      input.focus = focus;
      display.show({ focus });
    },

    sendToAgent: (bytes) => input.sendToAgent(Buffer.from(bytes)),
    pasteToAgent: (text) =>
      input.sendToAgent(Buffer.from(PASTE_START + text.replace(CONTROLS_BUT_WHITESPACE, '') + PASTE_END)),
    agentScreen: (how = {}) => display.emulator.screen(how),

    copy: (text) => display.forward(setClipboard(text)),
    lend: (borrower) => lifecycle.lend(borrower),
  };
}
