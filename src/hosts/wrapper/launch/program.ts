import type { AgentKeyboard } from '../../../agents/agent.ts';
import type { AgentLink } from '../../../agents/link/agent-link.ts';
import type { RecallTools } from '../../../agents/recall-tools.ts';
import type { HostSocket } from '../../../platform/socket.ts';
import type { Settings } from '../../../settings/definitions.ts';

/** What runs beside the pane. */
export interface Program {
  name: string;
  /** False for a command that is none of our agents. */
  isAgent: boolean;
  executable: string;
  args: readonly string[];
  /** Without ours, for when it has to run alone. */
  ownArgs: readonly string[];
  /** What it prints as it exits if it will not start with ours. */
  refusal?: RegExp;
  restore?(): void;
  env: NodeJS.ProcessEnv;
  socket: HostSocket;
  /** Present if its model has them. */
  recallTools?: RecallTools;
  connect(keyboard: AgentKeyboard): Promise<AgentLink>;
}

/** How far the user has come. */
export interface Progress {
  activity: number;
  handoffs: number;
  /** True from Enter in the review until the handoff has arrived. */
  handingOff: boolean;
}

export interface HostOptions {
  settings: Settings;
  /** False under --no-rewrite. */
  intercepts: boolean;
  /** True under --quiet: with the pane hidden, only warnings are shown. */
  quiet: boolean;
  warnings: readonly string[];
  hint?: (progress: Progress) => string;
}
