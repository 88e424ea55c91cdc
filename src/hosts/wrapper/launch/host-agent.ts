import { accessSync, constants } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import type { Agent, Hosted } from '../../../agents/agent.ts';
import { HOOK_VARIABLES } from '../../../agents/hooks/hook-protocol.ts';
import { recallServer } from '../../../agents/recall-tools.ts';
import { neededVariables } from '../../../agents/settings.ts';
import { SKILL_PATH, skillText } from '../../../memory/skill.ts';
import { isWithin } from '../../../platform/confined.ts';
import { orUndefined } from '../../../platform/failure.ts';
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
  const server = recallTools && recallServer(agent.id, neededVariables());
  const variables = {
    [HOOK_VARIABLES.agent]: agent.id,
    [HOOK_VARIABLES.socket]: socket.path,
    [HOOK_VARIABLES.due]: socket.dueFlag,
    [HOOK_VARIABLES.node]: process.execPath,
    [HOOK_VARIABLES.hook]: installedPath('hook.cjs'),
  };
  const launch = { executable, args, settings, socket, variables, skills, recallServer: server };
  const hosted: Hosted = socket.path ? agent.hosted(launch) : { args: [...args], withoutHooks: withoutSocket(agent) };
  const { withoutHooks } = hosted;
  const program: Program = {
    ...{ name: agent.name, isAgent: true, executable, socket },
    args: hosted.args,
    ownArgs: args,
    env: { ...process.env, ...hosted.env, ...variables, ...(withoutHooks && { [HOOK_VARIABLES.socket]: '' }) },
    refusal: withoutHooks ? undefined : agent.refusal,
    restore: hosted.restore,
    recallTools: withoutHooks ? undefined : recallTools,
    connect: (keyboard) => agent.connect({ ...launch, keyboard, withoutHooks }),
  };
  const notices = [hosted.notice, socket.path && temporaryFolderNotice(socket)].flatMap((notice) => notice || []);
  return hostProgram(program, { ...options, warnings: [...options.warnings, ...notices] });
}

function withoutSocket({ name }: Agent): string {
  return `No temporary folder can be written to, so /compact is left to ${name}. Set TMPDIR to one.`;
}

function temporaryFolderNotice({ directory }: HostSocket): string | undefined {
  if (isWithin(tmpdir(), directory) || orUndefined(() => accessSync(tmpdir(), constants.W_OK) ?? true))
    return undefined;
  return `The temporary folder ${tmpdir()} cannot be written to, so ours is in ${dirname(directory)}.`;
}
