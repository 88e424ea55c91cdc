import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../../platform/failure.ts';
import { openTerminal } from '../../../terminal/open-terminal.ts';
import type { Terminal } from '../../../terminal/terminal.ts';
import { plainText } from '../../../text/plain-text.ts';
import { PaneLayout } from '../../../ui/pane/pane-layout.ts';
import type { HostOptions, Program } from './program.ts';
import { resumingWithUs } from './resume-hint.ts';
import type { Finish } from './wire-session.ts';

/** Outlasts a lock that a killed process left on the store. A stalled disk must not keep the user from their shell. */
const FINISH_MS = 8000;
/** The agent's start-up and ours keep about this many cores busy between them. */
const CORES_FOR_BOTH = 4;
const HEAD_START_MS = 800;
/** Later than this, the words of a refusal on its screen are the conversation's. */
const REFUSED_WITHIN_MS = 15_000;

/** Runs a program beside the pane, and resolves to its exit code. It starts first; the rest of us loads meanwhile. */
export async function hostProgram(program: Program, options: HostOptions): Promise<number> {
  const { hotkey, paneWidth, statusLine } = options.settings;
  const layout = new PaneLayout(paneWidth, statusLine === 'on');
  let terminal: Terminal;
  try {
    const { executable: command, args, env } = program;
    terminal = openTerminal({
      command,
      args,
      env,
      hotkey,
      cwd: process.cwd(),
      paneColumns: (size) => layout.columns(size),
      statusRows: (size) => layout.statusRows(size),
      rewordAtExit: (line) => resumingWithUs(line, program),
    });
  } catch (error) {
    return runAlone(program, messageOf(error));
  }
  let finish: Finish | undefined;
  try {
    await headStart(terminal);
    const { wireSession } = await import('./wire-session.ts');
    finish = await wireSession({ terminal, layout, program, options });
  } catch (error) {
    layout.hidden = true;
    terminal.layOut();
    terminal.drawNotice(`handoff-tui could not start its pane: ${messageOf(error)}`);
  }
  const exitCode = await terminal.exited;
  if (
    exitCode !== 0 &&
    performance.now() < REFUSED_WITHIN_MS &&
    program.refusal?.test(terminal.agentScreen().lines.join(''))
  ) {
    return runAlone(program, 'Managed settings forbid our arguments.');
  }
  const late = setTimeout(FINISH_MS).then(() => report("Gave up on saving this session's state to memory."));
  await Promise.race([finish?.(report), late]);
  return exitCode;
}

function report(problem: string): void {
  process.stderr.write(`handoff-tui: ${plainText(problem)}\n`);
}

async function runAlone({ name, executable, ownArgs }: Program, why: string): Promise<number> {
  const { runPlainly } = await import('../../../platform/run-plainly.ts');
  report(`${why} ${name} runs without the pane.`);
  return runPlainly(executable, ownArgs);
}

/** Where there are not cores enough for both, the agent draws first: our workers would slow it on its way to the prompt. */
async function headStart(terminal: Terminal): Promise<void> {
  if (availableParallelism() >= CORES_FOR_BOTH) return;
  await Promise.race([terminal.agentHasDrawn, terminal.exited, setTimeout(HEAD_START_MS)]);
}
