import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import {
  countHandoffs,
  expectOneWholeHandoff,
  gate,
  nextRequest,
  OLD_OUTPUT,
  REQUEST,
  TASK,
  withoutMod,
  work,
} from '../rig/scenes.ts';
import { KEY } from '../rig/screen.ts';
import { createWorld } from '../rig/world.ts';

describe('the pane', () => {
  it('follows the session, and leaves the repository and the settings alone', async () => {
    const world = await createWorld();
    const screen = await world.wrapped([], { rows: 50 });
    await work(world, screen);
    const job = {
      name: 'Bash',
      input: { command: 'sleep 600', description: 'Watch the build', run_in_background: true },
    };
    const failing = { run: 'node -e "throw new Error(\'rounding is off\')"' };
    world.model.on('Run it', { call: job }, failing, { say: 'It broke.', tokens: 340_000 });
    await screen.converse('Run it', 'It broke.');

    await screen.paneShows(/Context 340k of 367k .*compacts soon Size [\d,]+ of 20,000/);
    await screen.paneShows(/Goal Run it.*Add discount codes.* Changed files .*src\/discount\.js/);
    await screen.paneShows(/Failures .*rounding is off.* Jobs .*Watch the build.* Archive/);
    const { stdout } = await execa('git', ['status', '--porcelain', '--ignored'], { cwd: world.project });
    expect(stdout).toBe('?? src/discount.js');
    expect(existsSync(join(world.home, '.claude/settings.json'))).toBe(false);
  });

  it.each([
    ['--bare', ['--bare'], '--bare turns hooks off'],
    ['disableAllHooks', ['--settings', '{"disableAllHooks":true}'], 'Hooks are off'],
  ])('says that hooks are off under %s, while the agent goes on', LONG, async (_name, args, words) => {
    const world = await createWorld();
    const screen = await world.wrapped(args);
    await screen.paneShows(words);
    expect(await nextRequest(world, screen)).toContain('Status probe');
  });

  it('pins a rule that survives a chain of handoffs, which never nest', LONG, async () => {
    const world = await createWorld();
    const screen = await world.wrapped([], { env: { HANDOFF_REVIEW: 'never', HANDOFF_ROUTE: 'clear' } });
    await work(world, screen);
    await screen.inPane('p');
    screen.paste('Prices stay in cents');
    screen.press(KEY.enter);
    await screen.paneShows('Pinned ◆ Prices stay in cents');
    screen.press(KEY.hotkey);
    for (let round = 1; round <= 3; round++) {
      await screen.submit('/compact');
      await screen.until(
        () => screen.pane.split('now Add discount').length === round + 1 && screen.pane.includes('delivered'),
      );
      const text = await nextRequest(world, screen);
      expectOneWholeHandoff(text);
      for (const kept of ['Prices stay in cents', `Goal: ${REQUEST}`, TASK]) expect(text).toContain(kept);
    }
  });

  it.each([
    ['Claude Code', 'claude', () => []],
    ['Claude Code with no mod', 'claude', withoutMod],
    ['Codex', 'codex', () => []],
  ])('adds an archived handoff, edited, to a later session of %s', LONG, async (_name, agent, argsOf) => {
    const world = await createWorld(agent);
    const first = await world.wrapped([], { env: { HANDOFF_REVIEW: 'never' } });
    await work(world, first);
    await first.submit('/compact');
    await first.paneShows(/delivered|armed/);
    await nextRequest(world, first);
    await first.quit();

    const later = await world.wrapped(argsOf(world));
    await later.paneShows('Archive now Add discount codes');
    await later.paneShows('Memory');
    await later.inPane(KEY.down, KEY.down, KEY.enter);
    await later.shows('add to this conversation');
    await later.add('Ask about gift cards');
    await later.leaveReview();
    await later.paneShows('armed: goes with your next prompt');
    const text = await nextRequest(world, later);
    expectOneWholeHandoff(text);
    expect(text).toContain('Ask about gift cards');
    await later.paneShows('delivered');
  });
});

describe('the review', () => {
  it('opens for a completed and for a recalled /compact, and takes the edits made in $EDITOR', LONG, async () => {
    const world = await createWorld();
    const EDITOR = "sed -i.bak 's/Document the codes/Write the leaflet/'";
    const screen = await world.wrapped([], { env: { EDITOR } });
    await work(world, screen);
    await screen.type('/compa');
    await screen.shows(/\/compact\s+\w/);
    screen.press(KEY.enter);
    await screen.shows('Review handoff');
    screen.press('E');
    await screen.shows('Write the leaflet');
    await screen.leaveReview(KEY.escape);
    await screen.shows('Not compacted');
    screen.press(KEY.up);
    await screen.until(() => screen.promptLine.includes('/compact'));
    await screen.until(() => screen.press(KEY.enter) ?? screen.text.includes('Review handoff'));
    await screen.paneShows('delivered');
    expect(await nextRequest(world, screen)).toContain('- [ ] Write the leaflet');
  });

  it('opens after the turn for a /compact that was queued in it', LONG, async () => {
    const world = await createWorld();
    const screen = await world.wrapped();
    const slow = gate();
    world.model.on(REQUEST, () => slow.opened.then(() => 'Vouchers are stamped in green.'));
    await screen.submit(REQUEST);
    await world.model.hears(REQUEST);
    await screen.submit('/compact');
    await screen.shows(/queued/i);
    slow.open();
    await screen.shows('Review handoff');
    await screen.leaveReview();
    await screen.paneShows('delivered');
    const text = await nextRequest(world, screen);
    expectOneWholeHandoff(text);
    expect(text).toContain('Vouchers are stamped in green.');
  });

  it('stops before any context goes when the store cannot be written', LONG, async () => {
    const world = await createWorld();
    writeFileSync(join(world.root, 'blocked'), '');
    const screen = await world.wrapped([], { env: { XDG_DATA_HOME: join(world.root, 'blocked') } });
    await work(world, screen);
    await screen.review();
    screen.press(KEY.enter);
    await screen.shows('Cannot write to');
    await screen.leaveReview(KEY.escape);
    expect(await nextRequest(world, screen)).toContain(OLD_OUTPUT);
  });

  it('is traced in the debug log, with nothing of the conversation', LONG, async () => {
    const world = await createWorld();
    const HANDOFF_DEBUG_LOG = join(world.root, 'debug.log');
    const screen = await world.wrapped([], { env: { HANDOFF_DEBUG_LOG, HANDOFF_REVIEW: 'never' } });
    await work(world, screen);
    await screen.submit('/compact the discount');
    await screen.paneShows('delivered');
    const log = readFileSync(HANDOFF_DEBUG_LOG, 'utf8');
    expect(log).toMatch(/"launch"[\s\S]*"route":"in-place"[\s\S]*\["replace",[\s\S]*delivered/);
    for (const kept of ['discount', world.env.ANTHROPIC_API_KEY]) expect(log).not.toContain(kept);
  });

  it('stays shut under --no-rewrite', LONG, async () => {
    const world = await createWorld();
    const screen = await world.wrapped(['--no-rewrite']);
    await work(world, screen);
    await screen.submit('/compact');
    await screen.shows('Compacted');
    expect(countHandoffs(await nextRequest(world, screen))).toBe(0);
    expect(world.model.summaries).toHaveLength(1);
  });
});

describe('a run with no UI', () => {
  it('passes -p, and the exit code, through', async () => {
    const world = await createWorld();
    world.model.on('Say hello', 'Hello from the script.');
    expect(await world.run(['-p', 'Say hello'])).toMatchObject({ exitCode: 0, stdout: 'Hello from the script.' });
    const unknown = await world.run(['-p', '--no-such-flag']);
    expect(unknown.exitCode).toBe(1);
    expect(unknown.stderr).toContain('--no-such-flag');
  });

  it('says how to get an agent that is missing', async () => {
    const world = await createWorld();
    const { exitCode, stderr } = await world.run([], { env: { PATH: '/nowhere' } });
    expect(exitCode).toBe(1);
    expect(stderr).toMatch(/^handoff-tui: Cannot find Claude Code.*npm install.*--claude-bin/);
  });

  it("builds the handoff of this directory's latest session, in a repository or out of one", async () => {
    const world = await createWorld();
    await world.run(['-p', REQUEST]);
    const { stdout } = await world.run(['build']);
    expectOneWholeHandoff(stdout);
    expect(stdout).toContain(REQUEST);
    rmSync(join(world.project, '.git'), { recursive: true });
    const { origin } = JSON.parse((await world.run(['build', '--json'])).stdout);
    expect((await world.run(['build', origin.transcript])).stdout).toMatch(/## C\. .*\n.*git repository/i);
  });

  it.each([
    ['missing', undefined, /no such file|does not exist|There is no/i],
    ['empty', '', /empty/],
    ['torn', '{"type":"user","mess', /torn|incomplete|cut off/],
    ['foreign', '{"name":"shop"}\n', /not a .*transcript/],
  ])('names the cause when a transcript is %s', async (_kind, content, cause) => {
    const world = await createWorld();
    const path = join(world.root, 'session.jsonl');
    if (content !== undefined) writeFileSync(path, content);
    const { exitCode, stdout, stderr } = await world.run(['build', path]);
    expect({ exitCode, stdout }).toEqual({ exitCode: 1, stdout: '' });
    expect(stderr).toMatch(cause);
    expect(stderr.split('\n')).toHaveLength(1);
  });
});
