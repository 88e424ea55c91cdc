import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Agent } from '../agents/agent.ts';
import { AGENTS, agentCalled } from '../agents/registry.ts';
import { loadSettings } from '../agents/settings.ts';
import { examineAgent, lookFor, replacedToolFindings } from '../install/examine.ts';
import { InstalledHooks } from '../install/installed-hooks.ts';
import { InstalledSkill } from '../install/installed-skill.ts';
import { Failure } from '../platform/failure.ts';
import { installedPath } from '../platform/installation.ts';
import { runPlainly } from '../platform/run-plainly.ts';
import { printFindings } from './check.ts';
import { complain, print } from './output.ts';

export interface HooksOptions {
  agent?: string;
  dryRun?: boolean;
}

interface Target {
  agent: Agent;
  hooks: InstalledHooks;
  skill: InstalledSkill;
  afterInstalling: string;
}

/** The named agent, or all that are on this machine. Every file is read first, so that a bad one stops them all. */
async function targetsOf(options: HooksOptions): Promise<Target[]> {
  const { settings } = loadSettings();
  const targets: Target[] = [];
  for (const agent of options.agent ? [agentCalled(options.agent)] : AGENTS) {
    const setup = (await agent.loadSetup()).hooks;
    if (!setup) continue;
    const found = lookFor(agent, settings);
    if (!options.agent && !found && !existsSync(dirname(setup.hookFile))) continue;
    targets.push({
      agent,
      hooks: new InstalledHooks(agent, setup, found?.version),
      skill: new InstalledSkill(setup),
      afterInstalling: setup.afterInstalling,
    });
  }
  return targets;
}

const backedUp = (backup: string | undefined): string => (backup ? ` The old file is ${backup}.` : '');

export async function install(options: HooksOptions): Promise<void> {
  const targets = await targetsOf(options);
  if (targets.length === 0) throw new Failure('Found no agent here. Install one, or name it with --agent.');
  for (const { agent, hooks, skill, afterInstalling } of targets) {
    const wasInstalled = hooks.state === 'installed';
    const backup = options.dryRun ? undefined : hooks.install();
    if (wasInstalled) print(`${agent.name}: already installed in ${hooks.path}.`);
    else if (options.dryRun)
      print(`${agent.name}: would add to ${hooks.path}:\n${JSON.stringify(hooks.wanted, null, 2)}`);
    else print(`${agent.name}: installed in ${hooks.path}.${backedUp(backup)} ${afterInstalling}`);
    if (skill.state === 'foreign') complain(`${skill.path} is not ours, and is left as it is.`);
    else if (options.dryRun) print(`${agent.name}: would write the skill ${skill.path}.`);
    else skill.install();
    for (const { text, fix } of replacedToolFindings(hooks)) complain(`${text}. ${fix}`);
  }
}

export async function uninstall(options: HooksOptions): Promise<void> {
  for (const { agent, hooks, skill } of await targetsOf(options)) {
    if (!options.dryRun) skill.uninstall();
    if (hooks.state === 'absent') print(`${agent.name}: not installed.`);
    else if (options.dryRun) print(`${agent.name}: would remove our hooks from ${hooks.path}.`);
    else print(`${agent.name}: removed from ${hooks.path}.${backedUp(hooks.uninstall())}`);
  }
}

export async function status(options: HooksOptions): Promise<void> {
  const { settings } = loadSettings();
  for (const agent of options.agent ? [agentCalled(options.agent)] : AGENTS) {
    const findings = await examineAgent(agent, settings, false);
    printFindings(
      agent.name,
      findings.filter(({ subject }) => subject !== 'route'),
    );
  }
}

/** How an installed hook reaches a package that has moved since the install. */
export function run(agentId: string): Promise<number> {
  return runPlainly(process.execPath, [installedPath('hook.cjs'), agentId]);
}
