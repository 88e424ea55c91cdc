import { findExecutable } from '../agents/find-executable.ts';
import { AGENTS, DEFAULT_AGENT } from '../agents/registry.ts';
import { loadSettings } from '../agents/settings.ts';
import { hostAgent } from '../hosts/wrapper/launch/host-agent.ts';
import { runPlainly } from '../platform/run-plainly.ts';
import { TOUR_VARIABLE, tourHint } from './demo/tour.ts';
import { splitLaunchFlags } from './launch-flags.ts';
import { complain, hasTerminal } from './output.ts';

export async function runAgent(args: readonly string[]): Promise<number> {
  const named = AGENTS.find(({ id }) => id === args[0]);
  const agent = named ?? DEFAULT_AGENT;
  const { agentArgs, intercepts, quiet, ...flags } = splitLaunchFlags(args.slice(named ? 1 : 0), agent.takesValue);
  const { settings, warnings } = loadSettings(flags.settings);
  const executable = findExecutable(agent, settings);
  if (!hasTerminal() || !agent.isInteractive(agentArgs) || agent.hasSubcommand?.(executable, agentArgs[0] ?? '')) {
    if (!quiet) warnings.forEach(complain);
    return runPlainly(executable, agentArgs);
  }
  const hint = process.env[TOUR_VARIABLE] ? tourHint : undefined;
  return hostAgent(agent, executable, agentArgs, { settings, intercepts, quiet, warnings, hint });
}
