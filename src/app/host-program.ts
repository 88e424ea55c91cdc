import { messageOf } from '../failure.ts';
import { openTerminal } from '../terminal/open-terminal.ts';
import { PaneLayout } from './pane/pane-layout.ts';
import type { HostOptions, Program } from './program.ts';

/** Runs a program beside the pane, and resolves to its exit code. It starts first; the rest of us loads meanwhile. */
export async function hostProgram(program: Program, options: HostOptions): Promise<number> {
  const { hotkey, paneWidth } = options.settings;
  const layout = new PaneLayout(paneWidth);
  const terminal = openTerminal({
    command: program.executable,
    args: program.args,
    cwd: process.cwd(),
    env: program.env,
    hotkey,
    paneColumns: (size) => layout.columns(size),
  });
  try {
    const { wireSession } = await import('./wire-session.ts');
    await wireSession({ terminal, layout, program, options });
  } catch (error) {
    layout.hidden = true;
    terminal.layOut();
    terminal.drawNotice(`handoff-tui could not start its pane: ${messageOf(error)}`);
  }
  return terminal.exited;
}
