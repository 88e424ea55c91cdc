import { execFileSync } from 'node:child_process';
import { findExecutable } from '../../agents/find-executable.ts';
import { agentCalled } from '../../agents/registry.ts';
import { executableNames, loadSettings } from '../../agents/settings.ts';
import { Failure } from '../../platform/failure.ts';
import { installedPath } from '../../platform/installation.ts';
import { runPlainly } from '../../platform/run-plainly.ts';
import type { SettingFlags } from '../../settings/read-settings.ts';
import { hasTerminal, print } from '../output.ts';
import { startModelServer } from './model-server.ts';
import { createSandbox } from './sandbox.ts';
import { PROJECT_FILES, story } from './story.ts';
import { TOUR_VARIABLE } from './tour.ts';

export type DemoOptions = { agent?: string } & SettingFlags;

/** All that the demo takes from the user's environment: how their terminal and editor work. */
const KEPT_VARIABLES = /^(TERM|COLORTERM|TERM_PROGRAM|LANG|LC_\w+|NO_COLOR|VISUAL|EDITOR)$/;

export async function demo(options: DemoOptions): Promise<number> {
  const agent = agentCalled(options.agent);
  const { settings } = loadSettings(options);
  const executable = findExecutable(agent, settings);
  if (!hasTerminal()) throw new Failure('The demo needs a terminal.');
  const mockModel = await agent.loadMockModel();
  const { home, project, env, remove } = await createSandbox(PROJECT_FILES);
  const server = await startModelServer(mockModel, story(project));
  try {
    const sandboxed = {
      ...env,
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => KEPT_VARIABLES.test(name))),
      ...mockModel.prepare({ home, project, modelUrl: server.url }),
      [executableNames(agent).variable]: executable,
      [TOUR_VARIABLE]: '1',
      HANDOFF_HOTKEY: settings.hotkey,
    };
    const cli = installedPath('bin.cjs');
    const place = { cwd: project, env: sandboxed };
    // Such an agent can load nothing for one launch, and this home is the demo's own.
    if ((await agent.loadSetup()).hooks?.extension)
      execFileSync(process.execPath, [cli, 'hooks', 'install', '--agent', agent.id], place);
    return await runPlainly(process.execPath, [cli, agent.id, ...mockModel.unattendedArguments], place);
  } finally {
    server.close();
    remove();
    print('The demo is over, and its project and home are deleted.');
  }
}
