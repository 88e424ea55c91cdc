import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { agentCalled } from '../../src/agents/registry.ts';
import { startModelServer } from '../../src/cli/demo/model-server.ts';
import { createSandbox } from '../../src/cli/demo/sandbox.ts';
import { AgentScreen, IS_OLDER } from './agent-screen.ts';
import { ScriptedModel } from './scripted-model.ts';

/** The package's test points this at an installed copy. */
export const CLI = process.env.TEST_CLI ?? resolve('dist/bin.cjs');
/** The older agents' test script points this elsewhere. */
export const AGENT_BINARIES = resolve(process.env.TEST_AGENTS ?? 'test/agents', 'node_modules/.bin');
const PATH = [AGENT_BINARIES, dirname(process.execPath), '/usr/local/bin', '/usr/bin', '/bin'].join(delimiter);

/**
 * A machine of its own for one test: a scratch home, a git project, and a scripted model for the agent.
 * Outside a test, pass `onEnd` to be handed the clean-up.
 */
export async function createWorld(agentId = 'claude', { onEnd = onTestFinished } = {}) {
  const sandbox = await createSandbox({ 'src/cart.js': 'exports.total = () => 0;\n' });
  const { root, home, project } = sandbox;
  const env = {
    ...sandbox.env,
    PATH,
    HANDOFF_DRAFT: 'off',
    ...(IS_OLDER && { CLAUDE_CODE_AUTO_COMPACT_WINDOW: '400000' }),
  };
  const model = new ScriptedModel();
  const screens = [];
  const servers = [];
  const unattended = {};
  const drivers = {};

  async function addAgent(id) {
    const mockModel = await agentCalled(id).loadMockModel();
    servers.push(await startModelServer(mockModel, model.script));
    Object.assign(env, mockModel.prepare({ home, project, modelUrl: servers.at(-1).url }));
    drivers[id] = await driverOf(id);
    Object.assign(env, drivers[id]?.environment?.(env));
    unattended[id] = mockModel.unattendedArguments;
  }

  function open(command, args, { agent = agentId, mounts, ...options } = {}) {
    screens.push(
      new (drivers[agent]?.Screen ?? AgentScreen)(agent, ...withMounts(mounts, command, args), {
        cwd: project,
        ...options,
        env: { ...env, ...options.env },
      }),
    );
    return screens.at(-1);
  }

  /** The processes that carry this world's home. Only Linux can say. */
  function processes() {
    if (!existsSync('/proc/self/environ')) return [];
    return readdirSync('/proc')
      .filter((name) => /^\d+$/.test(name) && environmentOf(name).includes(`HOME=${home}`))
      .map(Number);
  }

  onEnd(async () => {
    for (const { pty, exitCode } of screens) if (exitCode === undefined) pty.kill('SIGKILL');
    // One may start another before it is killed.
    for (let left = processes(); left.length > 0; left = processes()) {
      for (const pid of left) killIfAlive(pid);
      await setTimeout(10);
    }
    await Promise.all(screens.map(({ exited }) => exited));
    for (const server of servers) server.close();
    sandbox.remove();
  });

  await addAgent(agentId);
  return {
    ...{ root, home, project, env, model, addAgent, open, processes },
    data: join(home, process.platform === 'darwin' ? 'Library/Application Support' : '.local/share', 'handoff-tui'),
    /** Runs one of the product's commands to its end. */
    run: (args, options = {}) =>
      execa(process.execPath, [CLI, ...args], {
        ...{ cwd: project, extendEnv: false, reject: false, input: '', ...options },
        env: { ...env, ...options.env },
      }),
    /** The agent under the product, ready for a prompt. With `asks`, its tools need permission. */
    wrapped(args = [], { agent = agentId, asks = false, ...options } = {}) {
      const all = [CLI, agent, ...(asks ? [] : unattended[agent]), ...args];
      return open(process.execPath, all, { agent, ...options }).ready();
    },
    /** The agent alone, ready for a prompt. */
    plain(args = [], { agent = agentId, ...options } = {}) {
      const own = agent === 'codex' && !IS_OLDER ? ['--no-daemon'] : [];
      return open(join(AGENT_BINARIES, agent), [...own, ...unattended[agent], ...args], { agent, ...options }).ready();
    },
  };
}

/** An agent that is not worked as Claude Code and Codex are has a file in agents/, with its `Screen` and any `environment`. */
async function driverOf(id) {
  const path = join(import.meta.dirname, 'agents', `${id}.ts`);
  return existsSync(path) ? import(path) : undefined;
}

export const CAN_MOUNT = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/tmp']).status === 0;

/** `mounts` is a shell script. What it mounts is seen by this command alone, and the machine stays as it is. */
export function withMounts(mounts, command, args) {
  return mounts ? ['unshare', ['-rm', 'sh', '-c', `${mounts} && exec "$@"`, 'sh', command, ...args]] : [command, args];
}

function environmentOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0');
  } catch {
    return [];
  }
}

function killIfAlive(pid) {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended since it was listed.
  }
}
