import type { Agent } from '../../../agents/agent.ts';
import { HOOK_VARIABLES } from '../../../agents/hooks/hook-protocol.ts';
import { recallServer } from '../../../agents/recall-tools.ts';
import { settingVariables } from '../../../agents/settings.ts';
import { SKILL_PATH, skillText } from '../../../memory/skill.ts';
import { installedPath } from '../../../platform/installation.ts';
import { HostSocket } from '../../../platform/socket.ts';
import { hostProgram } from './host-program.ts';
import type { HostOptions, Program } from './program.ts';

/** Runs an agent with our hooks loaded for this launch alone. */
export function hostAgent(
  agent: Agent,
  executable: string,
  args: readonly string[],
  options: HostOptions,
): Promise<number> {
  const socket = new HostSocket();
  const { settings } = options;
  const skills = settings.memory === 'on' ? [{ path: SKILL_PATH, content: skillText() }] : [];
  const recallTools = settings.recall === 'on' && agent.recall?.isPossible() ? agent.recall.tools : undefined;
  const server = recallTools && recallServer(agent.id, settingVariables());
  const launch = { executable, args, settings, socket, skills, recallServer: server };
  const hosted = agent.hosted(launch);
  const program: Program = {
    name: agent.name,
    isAgent: true,
    executable,
    args: hosted.args,
    env: {
      ...process.env,
      ...hosted.env,
      [HOOK_VARIABLES.agent]: agent.id,
      [HOOK_VARIABLES.socket]: socket.path,
      [HOOK_VARIABLES.due]: socket.dueFlag,
      [HOOK_VARIABLES.node]: process.execPath,
      [HOOK_VARIABLES.hook]: installedPath('hook.cjs'),
    },
    socket,
    recallTools,
    connect: (keyboard) => agent.connect({ ...launch, keyboard }),
  };
  return hostProgram(program, options);
}
