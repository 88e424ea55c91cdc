import type { AgentLink } from '../delivery/agent-link.ts';
import type { HostSocket } from '../delivery/socket.ts';
import type { TranscriptFormat } from '../session/transcript-format.ts';
import type { Settings } from '../settings/definitions.ts';
import type { Terminal } from '../terminal/terminal.ts';

/** The terminal as a link may use it. */
export interface AgentKeyboard extends Pick<Terminal, 'agentPid' | 'agentScreen' | 'sendToAgent' | 'pasteToAgent'> {
  /** Keeps back what the user types until `work` is done, so that it cannot mix with ours. */
  withInputHeld<Result>(work: () => Promise<Result>): Promise<Result>;
}

export interface LinkContext {
  executable: string;
  args: readonly string[];
  settings: Settings;
  socket: HostSocket;
  keyboard: AgentKeyboard;
}

export interface ForkRequest {
  executable: string;
  sessionId: string;
  transcript: string;
  directory: string;
  prompt: string;
  signal: AbortSignal;
}

/** How to run an agent beside the pane. */
export interface Hosting {
  /** False for a run that has no conversation to watch, such as a subcommand. */
  isInteractive(args: readonly string[]): boolean;
  /** Whether an option's value follows it, and so is not to be taken for one of our flags. */
  takesValue(option: string): boolean;
  /** The user's arguments, with those that load our hooks for this launch. */
  hookedArguments(args: readonly string[], socket: HostSocket): string[];
  connect(context: LinkContext): Promise<AgentLink>;
}

/** All that differs between agents. This is loaded before the agent starts, so the heavy parts are imported late. */
export interface Agent {
  id: string;
  name: string;
  /** The setting that names its executable. */
  executableSetting: 'claudeBin' | 'codexBin';
  /** How to get it, or to say where it is. */
  installAdvice: string;
  loadTranscriptFormat(): Promise<TranscriptFormat>;
  /** Asks the session's own model from a separate process that has no tools and writes no transcript. */
  forkHeadless(request: ForkRequest): Promise<string>;
}

export interface HostedAgent extends Agent {
  hosting: Hosting;
}
