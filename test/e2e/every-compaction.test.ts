import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findParts } from '../../src/transcript/parts.ts';
import { IS_OLDER } from '../rig/agent-screen.ts';
import { LONG, longIf } from '../rig/long.ts';
import {
  besideHandoff,
  countHandoffs,
  expectOneWholeHandoff,
  FULL,
  filesUnder,
  nextRequest,
  OLD_OUTPUT,
  REQUEST,
  scriptWork,
  TASK,
  work,
} from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { NATIVE_SUMMARY } from '../rig/scripted-model.ts';
import { AGENT_BINARIES, createWorld } from '../rig/world.ts';

async function start(agent, how, env = {}) {
  const world = await createWorld(agent);
  if (how !== 'wrapped') expect((await world.run(['hooks', 'install', '--agent', agent])).exitCode).toBe(0);
  const screen = await (how === 'hooks only' ? world.plain([], { env }) : world.wrapped([], { env }));
  await work(world, screen);
  return { world, screen };
}

/** A turn whose first step fills the context. Resolves to the request that follows the compaction. */
function overflow({ model }, screen, agent) {
  return new Promise((resolve) => {
    const resolving = (reply) => (request) => {
      resolve(request.text);
      return reply;
    };
    const [second, last] = [{ run: 'echo second', tokens: 9000 }, 'The long part is over.'];
    // An older Codex can be given nothing until the next tool call.
    const rest = IS_OLDER && agent === 'codex' ? [second, resolving(last)] : [resolving(second), last];
    model.on('Now the long part', { run: 'echo first', tokens: FULL[agent] }, ...rest);
    void screen.submit('Now the long part');
  });
}

function charactersOfHandoff(text) {
  const { parts, rest } = findParts(text);
  return parts.reduce((sum, { body }) => sum + body.length, rest.length - besideHandoff(rest).length);
}

describe.each(['claude', 'codex'])('%s', (agent) => {
  describe.each(['wrapped', 'hooks only', 'wrapped, with hooks installed too'])('%s', (how) => {
    it(
      'adds one handoff to an automatic compaction in mid-turn, and restores one after /clear',
      longIf(how !== 'wrapped' || agent === 'codex'),
      async () => {
        const { world, screen } = await start(agent, how);
        const compacted = await overflow(world, screen, agent);
        expectOneWholeHandoff(compacted);
        expect(compacted).toContain(NATIVE_SUMMARY);
        expect(compacted).toContain(TASK);
        await screen.shows('The long part is over.');
        await screen.idle();
        expect(countHandoffs(await nextRequest(world, screen))).toBe(1);
        expect(world.model.summaries).toHaveLength(1);

        await screen.submit('/clear');
        await screen.agentHides('The long part is over.');
        if (how !== 'hooks only') await screen.paneShows('x drops it');
        const cleared = await nextRequest(world, screen);
        expectOneWholeHandoff(cleared);
        expect(cleared).toContain('Background only');
        expect(cleared).toContain(TASK);
        expect(besideHandoff(cleared)).not.toContain(OLD_OUTPUT);
        expect(countHandoffs(await nextRequest(world, screen))).toBe(1);
      },
    );
  });

  it.each([
    ['wrapped', {}, 5000, 9500],
    ['hooks only', { HANDOFF_BUDGET: '18000' }, 12_000, 18_000],
  ])('sizes what it adds and restores, %s, with the settings %o', LONG, async (how, env, least, most) => {
    const { world, screen } = await start(agent, how, env);
    for (let part = 1; part <= 6; part++) {
      const notes = Array.from({ length: 90 }, (_, line) => `Coupon ${part}.${line} is worth ${line * part} cents.`);
      world.model.on(`List batch ${part}`, `${notes.join(' ')}\n\nBatch ${part} is over.`);
      await screen.converse(`List batch ${part}`, `Batch ${part} is over.`);
    }
    const compacted = await overflow(world, screen, agent);
    await screen.shows('The long part is over.');
    await screen.idle();
    await screen.submit('/clear');
    await screen.agentHides('The long part is over.');
    if (how === 'wrapped') await screen.paneShows('x drops it');
    const sizes = [compacted, await nextRequest(world, screen)].map(charactersOfHandoff);
    expect(Math.min(...sizes)).toBeGreaterThan(least);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(most);
  });

  it('adds one handoff to a manual /compact with hooks only, and keeps one rolling file', LONG, async () => {
    const { world, screen } = await start(agent, 'hooks only');
    for (const round of [1, 2]) {
      await screen.submit('/compact');
      await screen.until(() => world.model.summaries.length === round);
      await screen.until(() => /compacted/i.test(screen.text.split(/Probed \d+/).at(-1)), 'the compaction');
      await screen.idle();
      const text = await nextRequest(world, screen);
      expectOneWholeHandoff(text);
      expect(text).toContain(TASK);
    }
    expect(filesUnder(join(world.home, '.agents/handoff/Handoffs'))).toHaveLength(1);
  });

  it('gives a reviewed /compact one handoff when hooks are installed too', LONG, async () => {
    const { world, screen } = await start(agent, 'both', { HANDOFF_REVIEW: 'never' });
    await screen.submit('/compact');
    await screen.paneShows(/delivered|armed/);
    expectOneWholeHandoff(await nextRequest(world, screen));
    expect(world.model.summaries).toEqual([]);
  });

  it('adds the handoff in a headless run that was started from the hosted agent', LONG, async () => {
    const { world, screen } = await start(agent, 'both');
    const binary = join(AGENT_BINARIES, agent);
    const run = agent === 'claude' ? `'${binary}' -p --allowedTools=Bash` : `'${binary}' exec -s danger-full-access`;
    let inner;
    const innerEnd = (request) => {
      inner = request.text;
      return 'Inner done.';
    };
    world.model.on('Start another', { run: `${run} "Inner $((1+1)) job" </dev/null` });
    world.model.on(
      'Inner 2 job',
      { run: 'echo warm' },
      { run: 'echo up' },
      { run: 'echo inner', tokens: FULL[agent] },
      innerEnd,
      'Outer done.',
    );
    await screen.converse('Start another', 'Outer done.');

    expectOneWholeHandoff(inner);
    expect(inner).not.toContain(TASK);
    expect(countHandoffs(await nextRequest(world, screen))).toBe(0);
    await screen.paneShows(TASK);
  });

  it('drops the restored handoff on one key, from behind a notice with the pane hidden', LONG, async () => {
    const world = await createWorld(agent);
    const screen = await world.wrapped([], { columns: 80, rows: 24 });
    await work(world, screen);
    await screen.submit('/clear');
    await screen.shows('Ctrl+\\ x drops it');
    await screen.inPane('x');
    await screen.shows('Dropped');
    expect(countHandoffs(await nextRequest(world, screen))).toBe(0);
  });

  it('lets the user edit the handoff of an automatic compaction under review', longIf(agent === 'codex'), async () => {
    const { world, screen } = await start(agent, 'wrapped', { HANDOFF_ON_AUTO: 'review' });
    const following = overflow(world, screen, agent);
    await screen.shows(/Handing off in \d+ s/);
    await screen.add('Ask about gift cards');
    await screen.leaveReview();
    const text = await following;
    expectOneWholeHandoff(text);
    expect(text).toContain('Ask about gift cards');
    expect(world.model.summaries).toHaveLength(agent === 'claude' ? 0 : 1);
    await screen.shows('The long part is over.');
  });
});

describe('an automatic compaction in Claude Code', () => {
  it('is replaced by the handoff alone, and the prompt that set it off is kept', async () => {
    const { world, screen } = await start('claude', 'wrapped', { HANDOFF_ON_AUTO: 'replace' });
    world.model.on('Fill it', { say: 'Now full.', tokens: FULL.claude });
    await screen.converse('Fill it', 'Now full.');
    const text = await nextRequest(world, screen);
    expectOneWholeHandoff(text);
    expect(besideHandoff(text)).not.toContain(OLD_OUTPUT);
    expect(world.model.summaries).toEqual([]);
  });

  it('goes on by itself when nobody comes to the review', LONG, async () => {
    const env = { HANDOFF_ON_AUTO: 'review', HANDOFF_REVIEW: '1', HANDOFF_ROUTE: 'clear' };
    const { world, screen } = await start('claude', 'wrapped', env);
    const text = await overflow(world, screen, 'claude');
    expectOneWholeHandoff(text);
    expect(text).toContain(NATIVE_SUMMARY);
  });

  it('is left alone under off, and so is /clear', LONG, async () => {
    const { world, screen } = await start('claude', 'wrapped', { HANDOFF_ON_AUTO: 'off', HANDOFF_ON_CLEAR: 'off' });
    expect(countHandoffs(await overflow(world, screen, 'claude'))).toBe(0);
    await screen.shows('The long part is over.');
    await screen.idle();
    await screen.submit('/clear');
    await screen.agentHides('The long part is over.');
    expect(countHandoffs(await nextRequest(world, screen))).toBe(0);
  });

  it('adds only what the summary dropped, and can show that', LONG, async () => {
    const { world, screen } = await start('claude', 'wrapped');
    world.model.summary = 'We changed src/discount.js for the rate.';
    const text = await overflow(world, screen, 'claude');
    const handoff = text.slice(text.indexOf('# Session handoff'));
    expect(handoff).toContain('Never use floats');
    expect(handoff.slice(handoff.indexOf('## E.'))).not.toMatch(/added.*discount\.js|discount\.js.*added/i);
    await screen.paneShows('d shows what its own summary dropped');
    await screen.inPane('d');
    await screen.shows("What Claude Code's own summary dropped");
    await screen.shows(TASK);
    screen.press(KEY.escape);
  });

  it("gives a subagent's compaction no handoff, and takes none from the main thread", LONG, async () => {
    const world = await createWorld('claude');
    await world.run(['hooks', 'install', '--agent', 'claude']);
    const screen = await world.wrapped();
    scriptWork(world);
    await screen.converse(REQUEST, 'First part finished.');
    const input = { description: 'Look around', prompt: 'Subagent errand' };
    const isSubagent = ({ text }) => !text.includes(REQUEST);
    const errand = [{ run: 'echo warm' }, { run: 'echo up' }, { run: 'echo inside', tokens: FULL.claude }];
    const either = (request) => {
      if (!isSubagent(request)) return request.news.includes('Errand over.') ? 'All back.' : 'Waiting.';
      return errand.shift() ?? 'Errand over.';
    };
    world.model.on('Delegate it', { call: { name: 'Agent', input } }, ...Array(12).fill(either));
    await screen.converse('Delegate it', 'All back.');

    expect(world.model.summaries).toHaveLength(1);
    expect(world.model.requests.map(({ text }) => countHandoffs(text)).filter(Boolean)).toEqual([]);
  });
});
