// An upgrade happens while agents run: the release began each of these, and this build must finish it.
import { appendFileSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { repeated } from '../rig/long.ts';
import { countHandoffs, expectOneWholeHandoff, nextRequest, savedHandoffs } from '../rig/scenes.ts';
import { CLI } from '../rig/world.ts';
import { fire, readJson, released, runHook, transcriptOf, upgradedWorld, wrapRecording } from './release.ts';

const id = 'c0ffee01';
const PROMPT = { id, event: 'UserPromptSubmit', prompt: 'Go on.' };
const start = (source, session = id) => ({ id: session, event: 'SessionStart', source });

function expectTheHandoff(text) {
  expect(countHandoffs(text)).toBe(1);
  for (const words of ['Never use floats for money', 'Reject expired cards', 'End of handoff.'])
    expect(text).toContain(words);
}

describe('installed hooks', () => {
  repeated([
    ['claude', 'installed', start('compact')],
    ['codex', 'installed', start('compact')],
    ['codex', 'installed-capped', { id, event: 'PreToolUse' }],
  ])('a compaction that %s began gets one handoff through the hooks as %s', async (agent, hooks, call) => {
    const world = await upgradedWorld([hooks, `compacting-${agent}`], agent);
    await fire(world, agent, { id, event: 'PostCompact', trigger: 'manual' });
    expectTheHandoff((await fire(world, agent, call)).context);
    expect((await fire(world, agent, PROMPT)).context).toBe('');
  });

  test('a launcher whose package has moved reaches this build through the PATH', async () => {
    const world = await upgradedWorld(['installed', 'compacting-codex'], 'codex');
    const { path, text } = world.stored(/hook\.sh$/);
    writeFileSync(path, text.replace('hook.cjs', 'gone.cjs'));
    const bin = join(world.root, 'bin');
    mkdirSync(bin);
    symlinkSync(CLI, join(bin, 'handoff-tui'));
    world.env.PATH = `${bin}:${world.env.PATH}`;
    expectTheHandoff((await fire(world, 'codex', start('compact'))).context);
  });

  test('the parts that no hook had fetched go once, unchanged', async () => {
    const world = await upgradedWorld(['installed', 'half-fetched']);
    const { parts } = JSON.parse(world.stored(/threads/).text);
    expect(parts).toHaveLength(1);
    expect((await fire(world, 'claude', start('compact'))).context).toBe(parts[0]);
  });

  test('a handoff that was sent and never arrived is sent again, once', async () => {
    const world = await upgradedWorld(['installed', 'sent']);
    const reply = JSON.parse(
      world
        .stored(/transcripts/)
        .text.trim()
        .split('\n')
        .at(-1),
    );
    const later = { ...reply, parentUuid: reply.uuid, uuid: 'later', timestamp: new Date(Date.now() + 1000) };
    appendFileSync(transcriptOf(world, id), `${JSON.stringify(later)}\n`);
    expect((await fire(world, 'claude', PROMPT)).context).toBe(JSON.parse(world.stored(/threads/).text).sent.text);
    expect((await fire(world, 'claude', PROMPT)).context).toBe('');
  });

  test('a session that was cleared is restored to its successor, with its marks', async () => {
    const world = await upgradedWorld(['installed', 'cleared']);
    const { context } = await fire(world, 'claude', start('clear', 'c0ffee02'));
    expectTheHandoff(context);
    expect(context).toContain('Renew the certificate');
  });

  test('an ending that was left to the next session reaches its memory', async () => {
    const world = await upgradedWorld(['installed', 'unsettled']);
    world.env.CLAUDE_CODE_ENTRYPOINT = 'cli';
    const { context, notice } = await fire(world, 'claude', start('startup', 'c0ffee02'));
    expect(context).toContain('Reject expired cards');
    expect(notice).not.toContain('cut short');
  });

  test('a session whose agent died is named to the next one', async () => {
    const world = await upgradedWorld(['installed', 'cut-short']);
    expect((await fire(world, 'claude', start('startup', 'c0ffee02'))).notice).toContain(`handoff-tui build ${id}`);
  });
});

describe('wrappers', () => {
  test('a handoff that was left armed goes with the next prompt, byte for byte and once', async () => {
    const world = await upgradedWorld(['armed', 'archive'], 'codex');
    const screen = await world.wrapped();
    await screen.paneShows('goes with your next prompt');
    const text = await nextRequest(world, screen);
    expectOneWholeHandoff(text);
    expect(text).toContain(JSON.parse(world.stored(/handoffs/).text).text);
    await screen.paneShows('delivered');
    expect([/launches/, /deliveries/].map((name) => existsSync(world.stored(name).path))).toEqual([false, false]);
  });

  test('the session of a killed wrapper is recovered into the archive, with its marks', async () => {
    const world = await upgradedWorld(['killed'], 'codex');
    const { screen } = await wrapRecording(world, 'codex');
    await screen.paneShows(/Archive .*Add gift cards/);
    const [{ text }, ...others] = savedHandoffs(world);
    expectTheHandoff(text);
    expect(text).toContain('Renew the certificate');
    expect([others, existsSync(world.stored(/launches/).path)]).toEqual([[], false]);
  });

  test("the release's wrapper can find this one, send it tasks, and get a receipt", async () => {
    const world = await upgradedWorld([], 'codex');
    const { screen, env } = await wrapRecording(world, 'codex');
    const transcript = transcriptOf(world, id);
    mkdirSync(join(transcript, '..'));
    writeFileSync(transcript, released('stored/killed')[`{{home}}/transcripts/${id}.jsonl`]);
    const hook = (call) => runHook(world, 'exec "$HANDOFF_NODE" "$HANDOFF_HOOK" launch', call, env());
    await hook(start('startup'));

    const path = join(world.data, 'state/launches', `${screen.pty.pid}.json`);
    await screen.until(() => existsSync(path), 'the record of the launch');
    const { socket: socketPath, ...launch } = readJson(path);
    const [startedAt, updatedAt] = [expect.any(Number), expect.any(Number)];
    expect(launch).toMatchObject({ version: 1, pid: screen.pty.pid, agentName: 'Codex', startedAt, updatedAt });
    expect(launch.project).toBe(world.project);
    const ask = (route, body) =>
      new Promise((resolve, reject) => {
        const call = request({ socketPath, path: route, method: 'POST' }, (response) => resolve(json(response)));
        call.on('error', reject).end(JSON.stringify(body));
      });

    const tasks = readJson(join(import.meta.dirname, 'saved-handoff.json'));
    await ask('/tasks', { id: tasks.id, text: tasks.text, source: '0ld5e551-aaaa', from: 'Claude Code in shop' });
    const receipt = ask('/tasks-receipt', { id: tasks.id });
    const { context } = await hook(PROMPT);
    expect(context).toBe(tasks.text);
    const payload = { type: 'message', role: 'developer', content: [{ type: 'input_text', text: context }] };
    appendFileSync(transcript, `${JSON.stringify({ timestamp: new Date(), type: 'response_item', payload })}\n`);
    expect(await receipt).toEqual({ arrived: true });
  });
});
