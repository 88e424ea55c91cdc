import type { HostedAgent } from '../agents/agent.ts';
import { HOOK_VARIABLES } from '../delivery/hook-protocol.ts';
import { openHostSocket } from '../delivery/socket.ts';
import { installedPath } from '../installation.ts';
import { hostProgram } from './host-program.ts';
import type { HostOptions, Program } from './program.ts';

/** Runs an agent with our hooks loaded for this launch alone. */
export function hostAgent(
  agent: HostedAgent,
  executable: string,
  args: readonly string[],
  options: HostOptions,
): Promise<number> {
  const socket = openHostSocket();
  const program: Program = {
    name: agent.name,
    isAgent: true,
    executable,
    args: agent.hosting.hookedArguments(args, socket),
    env: {
      ...process.env,
      [HOOK_VARIABLES.socket]: socket.path,
      [HOOK_VARIABLES.node]: process.execPath,
      [HOOK_VARIABLES.hook]: installedPath('hook.js'),
    },
    connect: (keyboard) => agent.hosting.connect({ executable, args, settings: options.settings, socket, keyboard }),
  };
  return hostProgram(program, options);
}
