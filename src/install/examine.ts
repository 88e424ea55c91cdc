import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import type { Agent, Finding } from '../agents/agent.ts';
import { installAdvice, locateExecutable } from '../agents/find-executable.ts';
import { askVersion, isOlder, packagedVersion } from '../agents/version.ts';
import { directories } from '../platform/directories.ts';
import { messageOf, orUndefined } from '../platform/failure.ts';
import { isOnNetwork } from '../platform/network-file-system.ts';
import type { Settings } from '../settings/definitions.ts';
import { replaceFile } from '../store/files.ts';
import { HOOK_LOG, readHookLog } from '../store/hook-log.ts';
import { InstalledExtension } from './installed-extension.ts';
import { InstalledHooks } from './installed-hooks.ts';
import { installedRecallTools } from './installed-tools.ts';
import { LAUNCHER_NAME } from './launcher.ts';
import { replacedToolFindings } from './replaced-tools.ts';

const LOG_ENTRIES_SHOWN = 5;

const INDEX_ON_NETWORK: Finding = {
  subject: 'index',
  text: 'on a network file system, where a search waits while another copy indexes',
  fix: 'Name a local folder with XDG_CACHE_HOME.',
  isOptional: true,
};

export interface Found {
  executable: string;
  version: string | undefined;
}

export function lookFor(agent: Agent, settings: Settings): Found | undefined {
  return orUndefined(() => {
    const executable = locateExecutable(agent, settings);
    const { npmPackage, isSlowToStart } = agent.executable;
    const packaged = isSlowToStart ? packagedVersion(executable, npmPackage) : undefined;
    return { executable, version: packaged ?? askVersion(executable) };
  });
}

async function examineInstalledHooks(
  agent: Agent,
  settings: Settings,
  version: string | undefined,
): Promise<Finding[]> {
  const subject = 'hooks';
  try {
    const setup = (await agent.loadSetup()).hooks;
    if (!setup) return [];
    const hooks = new InstalledHooks(agent, setup, version);
    const findings: Record<InstalledHooks['state'], Finding> = {
      absent: { subject, text: `not installed; "handoff-tui hooks install" covers plain ${agent.id} too` },
      installed: { subject, text: `installed in ${hooks.path}` },
      outdated: { subject, text: `out of date in ${hooks.path}`, fix: 'Run "handoff-tui hooks install".' },
    };
    const lacksTools =
      hooks.state === 'installed' &&
      settings.recall === 'on' &&
      agent.recall?.isPossible() &&
      !(await installedRecallTools(agent, settings));
    const tools = {
      subject: 'recall',
      text: `plain ${agent.id} has no recall tools; "handoff-tui hooks install" adds them`,
    };
    const extension = setup.extension ? new InstalledExtension(setup.extension).state : hooks.state;
    return [
      findings[extension === hooks.state ? extension : 'outdated'],
      ...(lacksTools ? [tools] : []),
      ...replacedToolFindings(setup),
    ];
  } catch (error) {
    return [{ subject, text: 'its settings cannot be read', fix: messageOf(error) }];
  }
}

/** An agent that is missing is wrong only if it is `needed`. */
export async function examineAgent(agent: Agent, settings: Settings, needed: boolean): Promise<Finding[]> {
  const found = lookFor(agent, settings);
  const hooks = await examineInstalledHooks(agent, settings, found?.version);
  if (!found)
    return [{ subject: 'version', text: 'not found', ...(needed && { fix: installAdvice(agent) }) }, ...hooks];
  const obstacle = agent.obstacle?.(found.executable);
  if (obstacle)
    return [
      { subject: 'version', text: `${found.executable} cannot start`, fix: obstacle, isOptional: !needed },
      ...hooks,
    ];
  const version: Finding = found.version
    ? { subject: 'version', text: `${found.version} at ${found.executable}` }
    : { subject: 'version', text: `${found.executable} does not say its version`, fix: installAdvice(agent) };
  const { testedVersion, examine } = await agent.loadSetup();
  const isNewer = found.version !== undefined && isOlder(testedVersion, found.version);
  const untested: Finding = {
    ...{ subject: 'version', text: `newer than ${testedVersion}, the last that was tested`, isOptional: true },
    fix: 'If a handoff goes wrong, upgrade handoff-tui, or run it with --no-rewrite.',
  };
  return [
    version,
    ...(isNewer ? [untested] : []),
    ...hooks,
    ...(await examine({ ...found, settings, launcherName: LAUNCHER_NAME })),
  ];
}

function examineFolder(subject: string, folder: string, variable: string): Finding {
  const probe = join(folder, `.probe-${randomUUID()}`);
  try {
    replaceFile(probe, 'probe');
    rmSync(probe);
    return { subject, text: folder };
  } catch (error) {
    return { subject, text: messageOf(error), fix: `Make it writable, or name another place with ${variable}.` };
  }
}

function examineClipboard(): Finding {
  const { SSH_CONNECTION, WAYLAND_DISPLAY, DISPLAY, WSL_DISTRO_NAME, TMUX } = process.env;
  const hasDesktop = process.platform !== 'linux' || WSL_DISTRO_NAME || DISPLAY;
  const hasSystem = !SSH_CONNECTION && (hasDesktop || (WAYLAND_DISPLAY && which.sync('wl-copy', { nothrow: true })));
  const inTmux = TMUX ? '; tmux before 3.2 needs "set -g set-clipboard on"' : '';
  const text = hasSystem ? "the system's" : `through the terminal, which must allow OSC 52${inTmux}`;
  return { subject: 'clipboard', text };
}

export function examineMachine(settings: Settings, warnings: readonly string[]): Finding[] {
  const log = readHookLog();
  return [
    ...warnings.map((text) => ({ subject: 'settings', text, fix: 'See "handoff-tui settings".' })),
    examineFolder('store', directories.data, 'XDG_DATA_HOME'),
    examineFolder('root', settings.root, 'HANDOFF_ROOT'),
    ...(isOnNetwork(directories.cache) ? [INDEX_ON_NETWORK] : []),
    examineClipboard(),
    { subject: 'hook log', text: log.length > 0 ? `${HOOK_LOG}, which ends:` : 'no hook has given up' },
    ...log.slice(-LOG_ENTRIES_SHOWN).map((text) => ({ subject: '', text })),
  ];
}
