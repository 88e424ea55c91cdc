// The same session, compacted by the agent and by us. Whatever only the agent's own next request holds is a loss of ours.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import {
  besideHandoff,
  countHandoffs,
  expectOneWholeHandoff,
  FULL,
  handOff,
  managedSettings,
  mention,
  nextRequest,
  put,
  REQUEST,
  TASK,
  withoutMod,
  work,
} from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { NATIVE_SUMMARY } from '../rig/scripted-model.ts';
import { CAN_MOUNT, createWorld } from '../rig/world.ts';

/** Everything that the session brings into the context carries a word of this shape. */
const marksIn = (text) => [...new Set(text.match(/MARK-[A-Z]+/g))].sort();
const skill = '---\nname: stamp\ndescription: Stamps\n---\nMARK-SKILL Stamp in green.';

const SESSIONS = {
  async claude({ project, model }, screen) {
    const call = (name, input = {}) => ({ call: { name, input } });
    model.on(
      'Set it all up',
      call('Skill', { skill: 'stamp' }),
      call('Read', { file_path: join(project, 'src/cart.js') }),
      call('Bash', { command: 'sleep 600', description: 'MARK-SHELL', run_in_background: true }),
      call('ToolSearch', { query: 'select:CronCreate,EnterPlanMode' }),
      call('CronCreate', { cron: '7 3 * * *', prompt: 'MARK-CRON' }),
      call('EnterPlanMode'),
      // Long, so that no excerpt of the edit reaches its end.
      ({ text }) => ({
        create: { path: /\/\S+\/plans\/\S+\.md/.exec(text)[0], content: `${'A step.\n'.repeat(200)}MARK-PLAN` },
      }),
      'All is set up.',
    );
    await screen.converse('Set it all up, MARK-PROMPT', 'All is set up.');
  },
  async codex({ model }, screen) {
    model.on('Set it all up', { run: 'echo done' }, 'All is set up.');
    await screen.converse('Set it all up with $stamp, MARK-PROMPT', 'All is set up.');
  },
};

async function afterSession(agent, start) {
  const world = await createWorld(agent);
  for (const top of ['.claude', '.agents']) put(world.project, `${top}/skills/stamp/SKILL.md`, skill);
  for (const name of ['CLAUDE.md', 'AGENTS.md']) put(world.project, name, 'MARK-TOP Be brief.');
  put(world.project, 'src/CLAUDE.md', 'MARK-NESTED Use tabs.');
  put(world.project, '.claude/rules/js.md', '---\npaths: ["src/**/*.js"]\n---\nMARK-RULE No var.');
  const screen = await start(world);
  await SESSIONS[agent](world, screen);
  await mention(world, screen, 'apples');
  return { world, screen };
}

/** Without what differs from one run to the next. */
function comparable(text, { root }) {
  const bare = text.replaceAll(root, '').replaceAll(root.replace(/\W/g, '-'), '');
  return bare.replace(/\b\w*[\da-f]{7}[\w-]*|(?<=plans\/)[\w-]+|(?<=probe )\d+/g, '…');
}

/** The lines that only the agent's own request has, by what stands in for them. docs/conversations.md lists the same. */
const NOT_OURS = {
  'its summary, and what frames it': /summar|before compaction/i,
  'its framing of what we restore in our own words':
    /^(Contents of|Background shell|A plan file exists|Plan contents|If this plan|### Skill|Path: )|skills/,
  'the last exchange word for word, which the log has':
    /^(assistant|The apples are counted\.)$|^(Set it all up|Count the apples)/,
  'the schemas of deferred tools, which are loaded again on demand': /ToolSearch/,
};

/** Clearing begins a new session, in which Claude Code says these in other words. */
const AFTER_CLEARING = [
  [/^This is the git status after/, /This is the git status at the start/],
  [/<command-(name|message)>\/?compact/, /<command-name>\/clear/],
  [/^A plan file already exists/, /create your plan at \S+\/plans\//],
];

const natives = {};
async function nativeRequest(agent) {
  if (natives[agent]) return natives[agent];
  const { world, screen } = await afterSession(agent, ({ plain }) => plain());
  await screen.submit('/compact');
  await screen.shows(/Compacted|Context compacted/);
  await screen.idle();
  natives[agent] = comparable(await nextRequest(world, screen), world);
  return natives[agent];
}

describe("after our handoff the model has all that the agent's own compaction gives it", () => {
  const KEPT = {
    claude: ['MARK-NESTED', 'MARK-PLAN', 'MARK-RULE', 'MARK-SHELL', 'MARK-SKILL', 'MARK-TOP'],
    codex: ['MARK-PROMPT', 'MARK-TOP'],
  };

  async function compare(agent, start, reworded = []) {
    const native = await nativeRequest(agent);
    expect(marksIn(native)).toEqual(KEPT[agent]);
    const { world, screen } = await afterSession(agent, start);
    // A second handoff has only the first to go by, unless the transcript is read for what was loaded.
    for (const _round of [1, 2]) {
      const ours = await handOff(world, screen);
      expectOneWholeHandoff(ours);
      expect(marksIn(ours)).toEqual(expect.arrayContaining(marksIn(native)));
      const lines = new Set(comparable(ours, world).split('\n'));
      const isReworded = (line) => reworded.some(([before, after]) => before.test(line) && after.test(ours));
      const lost = native.split('\n').filter((line) => !lines.has(line) && !isReworded(line));
      expect(lost.filter((line) => !Object.values(NOT_OURS).some((kind) => kind.test(line)))).toEqual([]);
      if (agent === 'codex') continue;
      expect(ours).toContain('MARK-CRON');
      expect(ours).toMatch(/plan mode is (still )?active/i);
      expect(ours.match(/MARK-(SKILL|NESTED)/g)).toHaveLength(2);
    }
  }

  it('in Claude Code, in place', () => compare('claude', ({ wrapped }) => wrapped()));
  it('in Claude Code, by clearing', LONG, () =>
    compare('claude', (world) => world.wrapped(withoutMod(world)), AFTER_CLEARING),
  );
  it('in Codex', LONG, () => compare('codex', ({ wrapped }) => wrapped()));
});

describe("the user's own PreCompact hook", () => {
  async function withHook(start) {
    const world = await createWorld();
    const [log, block] = ['ran', 'block'].map((name) => join(world.root, name));
    const command = `cat >> ${log}; echo >> ${log}; if [ -e ${block} ]; then echo Not during a deploy >&2; exit 2; fi`;
    put(world.home, '.claude/settings.json', { hooks: { PreCompact: [{ hooks: [{ type: 'command', command }] }] } });
    const screen = await start(world);
    await work(world, screen);
    const runs = () => (existsSync(log) ? readFileSync(log, 'utf8').match(/(?<="trigger":")\w+/g) : []);
    return { world, screen, runs, block: () => put(world.root, 'block', ''), allow: () => rmSync(block) };
  }

  it('runs once for each compaction in place, ours or native, and may block it', LONG, async () => {
    const { world, screen, runs, block, allow } = await withHook(({ wrapped }) =>
      wrapped([], { env: { HANDOFF_ON_AUTO: 'replace' } }),
    );
    block();
    await screen.submit('/compact');
    await screen.shows('Not during a deploy');
    expect(await nextRequest(world, screen)).toContain('OLD-42-OUTPUT');
    allow();
    await screen.review();
    await screen.leaveReview('n');
    await screen.shows('Compacted');
    expect(await nextRequest(world, screen)).toContain(NATIVE_SUMMARY);
    expectOneWholeHandoff(await handOff(world, screen));
    world.model.on('Fill it', { say: 'Now full.', tokens: FULL.claude });
    await screen.converse('Fill it', 'Now full.');
    expect(besideHandoff(await nextRequest(world, screen))).not.toContain('Now full.');
    expect([runs(), world.model.summaries.length]).toEqual([['manual', 'manual', 'manual', 'auto'], 1]);
  });

  it.runIf(CAN_MOUNT)('runs once where managed settings leave only clearing, and may block that', LONG, async () => {
    const { world, screen, runs, block } = await withHook((world) =>
      world.wrapped([], { mounts: managedSettings(world, { cleanupPeriodDays: 30 }) }),
    );
    expectOneWholeHandoff(await handOff(world, screen));
    expect(runs()).toEqual(['manual']);
    block();
    await mention(world, screen, 'apples');
    await screen.review();
    await screen.leaveReview();
    await screen.paneShows('A PreCompact hook of yours objects: "Not during a deploy"');
    await screen.until(() => runs().length === 3);
    await screen.idle();
    expect(besideHandoff(await nextRequest(world, screen))).toContain('The apples are counted.');
  });
});

describe('Codex compacts by itself, with the reviewed handoff added, while clearing would end', () => {
  async function expectSupplement(world, screen, what) {
    await screen.review();
    await screen.shows(`Clearing would end ${what}`);
    await screen.add('Ask about gift cards');
    await screen.leaveReview();
    await screen.shows('Context compacted');
    await screen.idle();
    const text = await nextRequest(world, screen);
    expect(countHandoffs(text)).toBe(1);
    for (const kept of [NATIVE_SUMMARY, REQUEST, TASK, 'Ask about gift cards']) expect(text).toContain(kept);
    await screen.paneShows('delivered');
    return text;
  }

  it('a background terminal', LONG, async () => {
    const world = await createWorld('codex');
    const screen = await world.wrapped();
    await work(world, screen);
    world.model.on(
      'Serve it',
      { call: { name: 'exec_command', input: { cmd: 'sleep 617', yield_time_ms: 250 } } },
      'Serving.',
    );
    await screen.converse('Serve it', 'Serving.');
    await expectSupplement(world, screen, '1 background terminal');
    expect(world.processes().some((pid) => /sleep.617/.test(readFileSync(`/proc/${pid}/cmdline`, 'utf8')))).toBe(true);
  });

  it('a /goal', LONG, async () => {
    const world = await createWorld('codex');
    const screen = await world.wrapped();
    await work(world, screen);
    world.model.on('Ship the coupons', 'On it.', () => new Promise(() => {}));
    await screen.submit('/goal Ship the coupons');
    await screen.shows('On it.');
    await screen.pressUntil(KEY.escape, () => screen.text.includes('Goal paused'));
    await screen.paneShows('Ship the coupons');
    await expectSupplement(world, screen, 'the /goal');
    expect(screen.text).toContain('/goal resume');
  });
});
