import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { wrapRecording } from '../released/release.ts';
import { LONG, longIf } from '../rig/long.ts';
import { AGENT_BINARIES, CLI, createWorld } from '../rig/world.ts';

/** Printed by a command that does not hold it, in the middle of more than any handoff quotes. */
const MIDDLE = 'parcel 450 weighs 3150 grams';
const WEIGH = 'seq 1 900 | while read n; do echo "parcel $n weighs $((n * 7)) grams"; done';
const recall = (query) => ({ call: { name: 'mcp__handoff__recall', input: { query } } });
const readTurns = (input) => ({ call: { name: 'mcp__handoff__read_turns', input } });

/** What the model is told in answer to each call. */
async function answersTo({ model }, screen, cue, ...calls) {
  const answers = [];
  const noting = (step) => (request) => {
    answers.push(request.news);
    return step;
  };
  model.on(cue, ...[...calls, `Done with: ${cue}`].map(noting));
  await screen.converse(cue, `Done with: ${cue}`);
  return answers.slice(1);
}

/** Only the command is let through, so that any other tool of ours would have to ask. */
const ASKING = {
  claude: ['--permission-mode', 'default', '--allowedTools', 'Bash'],
  codex: ['--ask-for-approval', 'on-request', '--sandbox', 'danger-full-access'],
};

const ROUTES = [
  ['Claude Code, in place', 'claude', {}, false],
  ['Codex', 'codex', {}, false],
  ['Claude Code, by clearing', 'claude', { HANDOFF_ROUTE: 'clear' }, true],
];

/** The user's own server, which has the same tools under another name. */
function ownServer(agent, { root }) {
  const server = { command: process.execPath, args: [CLI, 'recall', '--mcp'] };
  if (agent === 'codex')
    return Object.entries(server).flatMap(([key, value]) => ['-c', `mcp_servers.own.${key}=${JSON.stringify(value)}`]);
  writeFileSync(join(root, 'own.json'), JSON.stringify({ mcpServers: { own: { ...server, alwaysLoad: true } } }));
  return ['--mcp-config', join(root, 'own.json'), '--allowedTools', 'mcp__own'];
}

async function weigh({ model }, screen) {
  model.on('Weigh the parcels', { run: WEIGH }, 'All are weighed.');
  await screen.converse('Weigh the parcels', 'All are weighed.');
}

for (const [name, agent, env, isLong] of ROUTES) {
  it(
    `the model looks up what a handoff left out, with no dialog, beside the user's own tools: ${name}`,
    longIf(isLong),
    async () => {
      const world = await createWorld(agent);
      const screen = await world.wrapped([...ASKING[agent], ...ownServer(agent, world)], { asks: true, env });
      await weigh(world, screen);
      await screen.paneShows('Weigh the parcels');
      await screen.review();
      await screen.leaveReview();
      await screen.paneShows(agent === 'codex' ? 'armed' : 'delivered');

      const own = { call: { name: 'mcp__own__read_turns', input: { from: 1 } } };
      const calls = [recall('"parcel 450"'), readTurns({ from: 1, find: 'parcel 700 ' }), recall('heliotrope'), own];
      const [found, read, fresh, theirs] = await answersTo(world, screen, 'Find the heliotrope parcel', ...calls);
      const { text } = await world.model.hears('Find the heliotrope');
      expect([text.includes('mcp__handoff__read_turns'), text.includes(MIDDLE)]).toEqual([true, false]);
      expect(found).toMatch(new RegExp(`This conversation, turn 1, output:.*> ${MIDDLE}`, 's'));
      expect(read).toContain('> parcel 700 weighs 4900 grams');
      expect(fresh).toMatch(/This conversation, turn 2, user:\s+> Find the heliotrope parcel/);
      expect(theirs).toContain('Name a session');
    },
  );
}

it.each(['claude', 'codex'])('plain %s has the tools once the hooks are installed', LONG, async (agent) => {
  const world = await createWorld(agent);
  await world.run(['hooks', 'install', '--agent', agent]);
  const alone = agent === 'codex' ? ['--no-daemon'] : [];
  const screen = await world.open(join(AGENT_BINARIES, agent), [...alone, ...ASKING[agent]]).ready();
  await weigh(world, screen);
  const [found] = await answersTo(world, screen, 'Find that parcel', recall('"parcel 450"'));
  expect(found).toMatch(new RegExp(`This conversation, turn 1, output:.*> ${MIDDLE}`, 's'));
});

it.each(['claude', 'codex'])('%s is launched without them when the setting is off', async (agent) => {
  const world = await createWorld(agent);
  world.env.HANDOFF_RECALL = 'off';
  expect((await wrapRecording(world, agent)).args().join(' ')).not.toMatch(/mcp|allowedTools/);
});

it('a fork of Claude Code that runs with no terminal is taken for itself', LONG, async () => {
  const { run, model, env, project } = await createWorld();
  await run(['hooks', 'install', '--agent', 'claude']);
  const options = { env, cwd: project, extendEnv: false, input: '' };
  const claude = (...args) =>
    execa(join(AGENT_BINARIES, 'claude'), ['--permission-mode', 'default', '-p', ...args], options);
  await claude('Feed the walrus');
  model.on('Wash the walrus', recall('wash walrus'), 'Washed.');
  await claude('Wash the walrus', '--continue', '--fork-session');
  expect(model.requests.at(-1).news).toMatch(/This conversation, turn 2, user:\s+> Wash the walrus/);
});
