// The real agents, with a scripted model.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder, git, put } from '../memory/fixtures.ts';
import { LONG } from '../rig/long.ts';
import { KEY } from '../rig/screen.ts';
import { CLI, createWorld } from '../rig/world.ts';
import { startBonfire } from './bonfire-server.ts';
import { cloneOf } from './fixtures.ts';

const COUPON = { path: 'coupon.js', content: 'exports.off = 10;\n' };
const REQUEST = 'Add coupons. Never touch the migrations.';

async function afterSomeWork(agent, bonfire) {
  const world = await createWorld(agent);
  Object.assign(world.env, bonfire.env, { HANDOFF_ROOT: join(world.home, 'root'), HANDOFF_MEMORY: 'off' });
  world.model.on('Add coupons', { create: COUPON }, 'Coupons are in.');
  const screen = await world.wrapped();
  await screen.converse(REQUEST, 'Coupons are in.');
  // The script says so whatever became of its tool call, so a failure here shows what the agent made of that.
  await screen.until(
    () => existsSync(join(world.project, COUPON.path)),
    `the agent's file: ${world.model.requests.at(-1).news}`,
  );
  const bundles = join(world.env.HANDOFF_ROOT, 'Bundles');
  const readme = (slug) => {
    const folder = readdirSync(bundles).find((name) => name.includes(slug));
    return readFileSync(join(bundles, folder, 'README.md'), 'utf8').trimEnd();
  };
  return { world, screen, readme };
}

function clipboardOf(screen) {
  const clipboard = {};
  screen.terminal.parser.registerOscHandler(52, (data) => {
    clipboard.text = Buffer.from(data.slice('c;'.length), 'base64').toString();
    return true;
  });
  return clipboard;
}

test(
  '/handoff exports from Claude Code, asking once about Bonfire, and pickup starts another from it',
  LONG,
  async () => {
    const bonfire = await startBonfire();
    const { world, screen, readme } = await afterSomeWork('claude', bonfire);
    const clipboard = clipboardOf(screen);
    await screen.review('/handoff coupons');
    await screen.shows('Enter export and copy');
    await screen.add('Round the total');
    put(world.project, { '.netrc': 'machine db login me password tr0ub4dor-horse\n' });
    screen.press(KEY.enter);
    await screen.shows('Include .netrc (line 1)');
    screen.press(KEY.down, KEY.enter);
    await screen.shows('to Bonfire at 127.0.0.1');
    expect(bonfire.requests).toEqual([]);
    screen.press(KEY.down, KEY.enter);
    await screen.paneShows(/Exported \(included \.netrc.*a patch of 2 files.*Posted 3 episodes/);
    expect(clipboard.text).toBe(readme('coupons'));
    expect(clipboard.text).not.toContain('tr0ub4dor');
    git(world.project, 'clean', '--force', '.netrc');

    await screen.review('/handoff again --to a web chat');
    await screen.leaveReview();
    await screen.until(() => bonfire.requests.length === 6);
    expect(readme('again')).toContain('You cannot open the files');
    await screen.submit('And now?');
    const { text } = await world.model.hears('And now?');
    expect(text).toContain('Coupons are in.');
    expect(text).not.toMatch(/Round the total|opened the review/);

    git(world.project, 'clean', '--force');
    const receiver = world.open(process.execPath, [CLI, 'pickup', 'coupons', '--apply']);
    expect((await world.model.hears('Round the total')).news).toContain('The patch has been applied');
    expect(filesUnder(world.project)).toMatchObject({ [COUPON.path]: COUPON.content, '.netrc': expect.any(String) });
    await receiver.paneShows(/Goal Add coupons.*Round the total/);
  },
);

test("Codex's pane exports, and /pickup in Claude Code takes the pasted text", LONG, async () => {
  const bonfire = await startBonfire(() => [401, '']);
  const { world, screen, readme } = await afterSomeWork('codex', bonfire);
  put(world.project, { '.env': 'PORT=80\nDB_PW=tr0ub4dor-horse\n' });
  await screen.inPane('e');
  await screen.shows('export to next session');
  screen.press('w', 'G', KEY.enter);
  await screen.shows('export to a cold start');
  screen.press(KEY.enter);
  await screen.shows('Include .env (line 2)');
  screen.press(KEY.enter);
  await screen.shows('to Bonfire at');
  screen.press(KEY.down, KEY.enter);
  await screen.paneShows(/Exported \(left out \.env \(line 2\).*refused BONFIRE_API_KEY/);
  expect(readme('never-touch')).toMatch(/^- Patch: 1 uncommitted file.*^\+exports\.off/ms);

  await world.addAgent('claude');
  git(world.project, 'clean', '--force');
  const receiver = await world.wrapped([], { agent: 'claude' });
  await receiver.submit('/pickup nothing');
  await receiver.shows('There is no bundle "nothing"');
  await receiver.type('/pickup --apply ');
  receiver.paste(readme('never-touch'));
  await receiver.shows('Pasted text');
  receiver.press(KEY.enter);
  const { text } = await world.model.hears('Continue from the handoff');
  expect(text.match(/You start with no context/g)).toHaveLength(1);
  const told = text.slice(text.indexOf('# Session handoff'), text.indexOf('End of handoff.'));
  expect(told, `The receiver's screen:\n${receiver.text}`).toContain('The patch has been applied');
  expect(filesUnder(world.project)[COUPON.path]).toBe(COUPON.content);
  await receiver.paneShows('delivered');
  await receiver.paneShows('Goal Add coupons');
});

test('a shell exports the latest session, which a clone applies and Codex picks up, running or new', async () => {
  const bonfire = await startBonfire(() => [500, '']);
  const { world, screen } = await afterSomeWork('codex', bonfire);
  const out = join(world.home, 'bundle');
  expect(await world.run(['export', '--out', out])).toMatchObject({
    stdout: `Exported (no clipboard to copy it to; a patch of 1 file) to ${out}`,
    stderr: expect.stringContaining('has not been confirmed'),
  });

  const shell = world.open(process.execPath, [CLI, 'export', '--slug', 'asked'], { env: { SSH_CONNECTION: 'yes' } });
  const clipboard = clipboardOf(shell);
  await shell.shows('[y/n]');
  shell.press('y', KEY.enter);
  await shell.shows('Bonfire took 0 of 2 episodes: it answered HTTP 500');
  expect(await shell.exited).toBe(0);

  const clone = cloneOf(world.project);
  const pickup = await world.run(['pickup', '-', '--apply', '--print'], { cwd: clone, input: clipboard.text });
  expect(pickup.stdout).toContain(REQUEST);
  expect(filesUnder(clone)).toEqual(filesUnder(world.project));

  await screen.inPane('i');
  screen.paste(out);
  screen.press(KEY.enter);
  expect((await world.model.hears('Continue from the handoff')).news).toContain(`It is diff.patch in ${out}`);
  await screen.paneShows('delivered');

  const from = world.model.requests.length;
  world.open(process.execPath, [CLI, 'pickup', out, '--agent', 'codex']);
  expect((await world.model.hears('Continue from the handoff', from)).news).toContain(REQUEST);
});
