import type { AgentKeyboard } from '../../agents/agent.ts';
import type { AgentLink } from '../../delivery/agent-link.ts';
import type { HostSocket } from '../../delivery/socket.ts';
import type { Progress } from '../../demo/tour.ts';
import type { Settings } from '../../settings/definitions.ts';

/** What runs beside the pane. */
export interface Program {
  name: string;
  /** False for a command that is none of our agents. */
  isAgent: boolean;
  executable: string;
  args: readonly string[];
  env: NodeJS.ProcessEnv;
  socket: HostSocket;
  connect(keyboard: AgentKeyboard): Promise<AgentLink>;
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
