// Codex knows a hook by its place and its every byte, and asks for trust again if either changes.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOOK_FILES, readJson, recordingAgent, released, upgradedWorld, VERSIONS, wrapRecording } from './release.ts';

const INSTALLS = [
  ['claude', VERSIONS.claude, 'installed'],
  ['codex', VERSIONS.codex, 'installed'],
  ['codex', VERSIONS.cappedCodex, 'installed-capped'],
];
const LAUNCH_HOOKS = released('launch-hooks');

/** The server of the recall tools is no hook, and comes after them. */
const besideTools = (args) => args.slice(0, args.findIndex((argument) => argument.startsWith('mcp_servers.')) - 1);

function hooks(world, action, agent, version) {
  const env = { [`HANDOFF_${agent.toUpperCase()}_BIN`]: recordingAgent(world, agent, version).path };
  return world.run(['hooks', action, '--agent', agent], { env });
}

test.each(INSTALLS)(
  'a fresh install for %s %s writes the same hooks in the same order',
  async (agent, version, name) => {
    const world = await upgradedWorld([], agent);
    await hooks(world, 'install', agent, version);
    const before = released(`stored/${name}`)[`{{home}}/${HOOK_FILES[agent]}`];
    const written = readJson(join(world.home, HOOK_FILES[agent])).hooks;
    expect(JSON.stringify(written, null, 1).replaceAll(world.data, '{{data}}')).toBe(
      JSON.stringify(JSON.parse(before).hooks, null, 1),
    );
  },
);

test.each(INSTALLS)(
  "the release's install for %s %s counts as installed, and its hooks are left as they are",
  async (...install) => {
    const [agent, version, name] = install;
    const world = await upgradedWorld([name], agent);
    const { stdout, stderr } = await hooks(world, 'install', agent, version);
    expect([stdout, stderr]).toEqual([expect.stringContaining('already installed'), '']);
    const path = join(world.home, HOOK_FILES[agent]);
    const hooksIn = (text) => /"hooks": \{[\s\S]*\n {2}\}/.exec(text.split('"permissions"')[0])[0];
    expect(hooksIn(readFileSync(path, 'utf8'))).toBe(hooksIn(world.files[path]));
    if (agent === 'codex') expect(readFileSync(path, 'utf8')).toBe(world.files[path]);
    expect(stdout).toContain('added the recall tools');
  },
);

test.each([[[]], [['claude', 'codex']]])(
  "an uninstall gives back what was there before the release's install, byte for byte, with the tools added to %j",
  async (upgraded) => {
    const world = await upgradedWorld(['installed']);
    for (const agent of upgraded) await hooks(world, 'install', agent);
    for (const agent of ['claude', 'codex']) await hooks(world, 'uninstall', agent);
    const settings = join(world.home, HOOK_FILES.claude);
    expect(readFileSync(settings, 'utf8')).toBe('{ "theme":   "dark" }\n');
    expect(Object.keys(world.files).filter(existsSync)).toEqual([settings, world.stored(/hook\.sh$/).path]);
  },
);

test('Codex is launched with the same arguments and variables', async () => {
  const { args, env } = await wrapRecording(await upgradedWorld([], 'codex'), 'codex');
  expect(besideTools(args())).toEqual(LAUNCH_HOOKS.codex);
  expect(Object.keys(env())).toEqual(
    expect.arrayContaining(['HANDOFF_SOCKET', 'HANDOFF_NODE', 'HANDOFF_HOOK', 'HANDOFF_DUE']),
  );
});

test("an older Codex is launched with the same hooks, and any more for a prompt come after the release's", async () => {
  const { args } = await wrapRecording(await upgradedWorld([], 'codex'), 'codex', { version: VERSIONS.cappedCodex });
  const isForPrompt = (argument) => argument.startsWith('hooks.UserPromptSubmit=');
  const first = LAUNCH_HOOKS.cappedCodex.find(isForPrompt).slice(0, -1);
  const withoutMore = (argument) => (isForPrompt(argument) ? `${argument.slice(0, first.length)}]` : argument);
  expect(besideTools(args()).map(withoutMore)).toEqual(LAUNCH_HOOKS.cappedCodex);
});

test("Claude Code's plugin has the same hooks in the same order", async () => {
  const args = (await wrapRecording(await upgradedWorld([]), 'claude')).args();
  const { hooks: table } = readJson(join(args[args.indexOf('--plugin-dir') + 1], 'hooks/hooks.json'));
  expect(JSON.stringify(table, null, 1)).toBe(JSON.stringify(LAUNCH_HOOKS.claude, null, 1));
});
