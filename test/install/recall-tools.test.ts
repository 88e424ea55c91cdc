import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { agentCalled } from '../../src/agents/registry.ts';
import { withAllowed, withoutAllowed } from '../../src/install/allowed-tools.ts';
import { serverIn, withServer } from '../../src/install/server-entry.ts';
import { recordingAgent, wrapRecording } from '../released/release.ts';
import { createWorld } from '../rig/world.ts';

const ENTRY = { command: 'sh', args: ['/a "b"/handoff-tui-recall.sh', 'codex'] };
const setupOf = async (agent) => (await agentCalled(agent).loadSetup()).hooks.server;

async function machine(agent, file, text) {
  const world = await createWorld(agent);
  const path = join(world.home, file);
  const env = { [`HANDOFF_${agent.toUpperCase()}_BIN`]: recordingAgent(world, agent).path };
  writeFileSync(path, text);
  const hooks = (...args) => world.run(['hooks', ...args, '--agent', agent], { env });
  return { world, path, hooks, read: () => readFileSync(path, 'utf8') };
}

describe('hooks install', () => {
  it.each([
    ['claude', '.claude.json', '{"mcpServers":{"docs":{"url":"http://docs.test"}},   "theme":"dark"}'],
    ['codex', '.codex/config.toml', '\ufeff# Mine\r\n[mcp_servers.docs]\r\nurl = "http://docs.test"'],
  ])("adds the server beside %s's own, and uninstall gives back every byte", async (agent, file, text) => {
    const { path, hooks, read } = await machine(agent, file, text);
    expect([(await hooks('install', '--dry-run')).stdout, read()]).toEqual([
      expect.stringContaining('would add the recall tools'),
      text,
    ]);
    await hooks('install');
    expect(read()).toMatch(/docs\.test.*handoff-tui-recall\.sh/s);
    await hooks('uninstall');
    expect(read()).toBe(text);
    expect(readdirSync(dirname(path)).filter((name) => name.endsWith('.bak'))).toEqual([]);
  });

  it("leaves alone a server of the user's that has our name, and so does a launch", async () => {
    const text = '[mcp_servers.handoff]\nurl = "http://theirs.test"\n';
    const { world, hooks, read } = await machine('codex', '.codex/config.toml', text);
    expect((await hooks('install')).stderr).toContain('has a server of its own named "handoff"');
    await hooks('uninstall');
    expect(read()).toBe(text);
    expect((await wrapRecording(world, 'codex')).args().join(' ')).not.toContain('mcp_servers');
  });
});

it.each([
  '',
  'model = "m"\n',
  '[mcp_servers.docs] # theirs\r\nargs = [\r\n  "a",\r\n]\r\n',
  'mcp_servers.docs.url = "u"\n[mcp_servers.handoff_two]\nurl = "v"\n',
])('takes its table out of %j, and keeps what has been added since', async (text) => {
  const setup = await setupOf('codex');
  const added = withServer(text, setup, ENTRY);
  expect(serverIn(added, setup)).toEqual(ENTRY);
  expect(withServer(added, setup, undefined)).toBe(text);
  const since = '\n# Trusted later\n[projects."/shop"]\ntrust_level = "trusted"\n';
  expect(withServer(`${added}\n[mcp_servers.handoff.env]\nA = "b"\n${since}`, setup, undefined)).toBe(text + since);
});

it.each([
  ['model = ', /does not parse, so nothing was changed/],
  ['mcp_servers = { docs = { url = "u" } }\n', /othing was changed/],
])('refuses to add its table to %j', async (text, cause) => {
  const setup = await setupOf('codex');
  expect(() => withServer(text, setup, ENTRY)).toThrow(cause);
});

it.each(['{"a": 1}', '{"permissions": {"deny": ["x"]}}', '{"permissions": {"allow": ["Bash(ls)"]}}'])(
  'allows the tools once in %s, and takes them out again',
  (text) => {
    const allowance = { list: ['permissions', 'allow'], tools: ['one', 'two'] };
    const allowed = withAllowed(text, allowance, 'file');
    expect(JSON.parse(allowed).permissions.allow.slice(-2)).toEqual(allowance.tools);
    expect(withAllowed(allowed, allowance, 'file')).toBe(allowed);
    expect(JSON.parse(withoutAllowed(allowed, allowance))).toEqual(JSON.parse(text));
  },
);
