import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Agent, HookSetup } from '../agents/agent.ts';
import { RECALL_SERVER } from '../agents/recall-tools.ts';
import { AGENTS, agentCalled } from '../agents/registry.ts';
import { loadSettings } from '../agents/settings.ts';
import { examineAgent, lookFor } from '../install/examine.ts';
import { InstalledExtension } from '../install/installed-extension.ts';
import { InstalledHooks } from '../install/installed-hooks.ts';
import { InstalledServer } from '../install/installed-server.ts';
import { InstalledSkill } from '../install/installed-skill.ts';
import { replacedToolFindings } from '../install/replaced-tools.ts';
import { Failure } from '../platform/failure.ts';
import { installedPath } from '../platform/installation.ts';
import { runPlainly } from '../platform/run-plainly.ts';
import type { Settings } from '../settings/definitions.ts';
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
  server?: InstalledServer;
  extension?: InstalledExtension;
  setup: HookSetup;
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
      server: setup.server && new InstalledServer(agent, setup.server),
      extension: setup.extension && new InstalledExtension(setup.extension),
      setup,
    });
  }
  return targets;
}

const backedUp = (backup: string | undefined): string => (backup ? ` The old file is ${backup}.` : '');

export async function install(options: HooksOptions): Promise<void> {
  const targets = await targetsOf(options);
  if (targets.length === 0 && options.agent) {
    const { id, name } = agentCalled(options.agent);
    throw new Failure(`There is nothing to install in ${name}. Run it as "handoff-tui ${id}".`);
  }
  if (targets.length === 0) throw new Failure('Found no agent here. Install one, or name it with --agent.');
  const { settings } = loadSettings();
  const plans = targets.map((target) => ({ ...target, addTools: planTools(target, settings, options) }));
  for (const { agent, hooks, skill, extension, setup, addTools } of plans) {
    const wasInstalled = hooks.state === 'installed';
    const backup = options.dryRun ? undefined : hooks.install({ allowsTools: addTools !== undefined });
    if (wasInstalled) print(`${agent.name}: already installed in ${hooks.path}.${backedUp(backup)}`);
    else if (options.dryRun)
      print(`${agent.name}: would add to ${hooks.path}:\n${JSON.stringify(hooks.wanted, null, 2)}`);
    else print(`${agent.name}: installed in ${hooks.path}.${backedUp(backup)} ${setup.afterInstalling}`);
    addTools?.();
    if (extension && extension.state !== 'installed') {
      if (!options.dryRun) extension.install();
      print(`${agent.name}: ${options.dryRun ? 'would add' : 'added'} the extension ${extension.path}.`);
    }
    if (skill.state === 'foreign') complain(`${skill.path} is not ours, and is left as it is.`);
    else if (options.dryRun) print(`${agent.name}: would write the skill ${skill.path}.`);
    else skill.install();
    for (const { text, fix } of replacedToolFindings(setup)) complain(`${text}. ${fix}`);
  }
}

/** Nothing, if the agent is not to have the recall tools. */
function planTools(
  { agent, hooks, server }: Target,
  settings: Settings,
  { dryRun }: HooksOptions,
): (() => void) | undefined {
  if (!server || settings.recall === 'off') return undefined;
  const { state, path } = server;
  if (state === 'foreign')
    complain(`${path} has a server of its own named "${RECALL_SERVER}", so the recall tools are left out.`);
  if (state === 'foreign' || !agent.recall?.isPossible()) return undefined;
  const install = server.planInstall();
  const where = `the recall tools to ${path}${hooks.allowance ? `, allowed in ${hooks.path}` : ''}`;
  return () => {
    const backup = dryRun ? undefined : install();
    if (state !== 'installed') print(`${agent.name}: ${dryRun ? 'would add' : 'added'} ${where}.${backedUp(backup)}`);
  };
}

export async function uninstall(options: HooksOptions): Promise<void> {
  for (const { agent, hooks, skill, server, extension } of await targetsOf(options)) {
    if (!options.dryRun) skill.uninstall();
    if (hooks.state === 'absent') print(`${agent.name}: not installed.`);
    else if (options.dryRun) print(`${agent.name}: would remove our hooks from ${hooks.path}.`);
    else print(`${agent.name}: removed from ${hooks.path}.${backedUp(hooks.uninstall())}`);
    if (extension && extension.state !== 'absent') {
      if (!options.dryRun) extension.uninstall();
      print(`${agent.name}: ${options.dryRun ? 'would remove' : 'removed'} the extension ${extension.path}.`);
    }
    if (!server?.isThere) continue;
    if (options.dryRun) print(`${agent.name}: would remove the recall tools from ${server.path}.`);
    else print(`${agent.name}: removed the recall tools from ${server.path}.${backedUp(server.uninstall())}`);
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
