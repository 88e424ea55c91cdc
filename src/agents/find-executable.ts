import { realpathSync } from 'node:fs';
import which from 'which';
import { Failure, orUndefined } from '../platform/failure.ts';
import { installedPath } from '../platform/installation.ts';
import type { Settings } from '../settings/definitions.ts';
import type { Agent } from './agent.ts';
import { executableNames } from './settings.ts';

/** One that can start. */
export function findExecutable(agent: Agent, settings: Settings): string {
  const executable = locateExecutable(agent, settings);
  const obstacle = agent.obstacle?.(executable);
  if (obstacle) throw new Failure(obstacle);
  return executable;
}

export function isInstalled(agent: Agent, settings: Settings): boolean {
  return orUndefined(() => findExecutable(agent, settings)) !== undefined;
}

export function locateExecutable(agent: Agent, settings: Settings): string {
  const name = settings[executableNames(agent).setting] ?? agent.id;
  // People link the agent's name to us, and we must not then start ourselves.
  const ourselves = realpathSync(installedPath('bin.cjs'));
  const found = which.sync(name, { all: true, nothrow: true })?.find((path) => realpathSync(path) !== ourselves);
  if (found) return found;
  const problem = /[\\/]/.test(name) ? `${name} is not an executable file` : `there is no "${name}" on PATH`;
  throw new Failure(`Cannot find ${agent.name}: ${problem}. ${installAdvice(agent)}`);
}

export function installAdvice(agent: Agent): string {
  const { flag, variable } = executableNames(agent);
  const { npmPackage, otherVariables = [] } = agent.executable;
  return `Install it with "npm install -g ${npmPackage}", or name it with ${flag} PATH or ${otherVariables[0] ?? variable}.`;
}
