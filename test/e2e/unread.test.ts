import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import { countHandoffs, nextRequest, REQUEST, scriptWork, withoutMod, work } from '../rig/scenes.ts';
import { NATIVE_SUMMARY } from '../rig/scripted-model.ts';
import { createWorld } from '../rig/world.ts';

async function expectNativeCompaction(world, screen, cause) {
  await screen.submit('/compact');
  await screen.paneShows(cause);
  await screen.paneShows('compacts by itself this time');
  await screen.shows(/Compacted|Context compacted/);
  await screen.idle();
  const text = await nextRequest(world, screen);
  expect(text).toContain(NATIVE_SUMMARY);
  expect(countHandoffs(text)).toBe(0);
}

async function transcriptOf(world) {
  return JSON.parse((await world.run(['build', '--json'])).stdout).origin;
}

const withoutLastReply = (text) => text.replace(/^.*First part finished.*\n/gm, '');

describe('a conversation that we have not read is left to the agent', () => {
  it('when Claude Code keeps no transcript', async () => {
    const world = await createWorld();
    const screen = await world.wrapped([], { env: { CLAUDE_CODE_SKIP_PROMPT_HISTORY: '1' } });
    scriptWork(world);
    await screen.converse(REQUEST, 'First part finished.');
    await expectNativeCompaction(world, screen, 'has no transcript');
  });

  it.each([
    ['Claude Code', 'claude'],
    ['Claude Code with no mod', 'claude', withoutMod],
    ['Codex', 'codex'],
  ])('when the transcript of %s lacks the last reply', LONG, async (_name, agent, args) => {
    const world = await createWorld(agent);
    const screen = await world.wrapped(args?.(world));
    await work(world, screen);
    const { transcript } = await transcriptOf(world);
    const text = readFileSync(transcript, 'utf8');
    // A new file, so that what the agent still writes through its open handle is lost too.
    rmSync(transcript);
    writeFileSync(transcript, withoutLastReply(text));
    await expectNativeCompaction(world, screen, "lacks this conversation's last message");
  });

  it("when the transcript is another session's", LONG, async () => {
    const world = await createWorld('codex');
    const screen = await world.wrapped();
    await work(world, screen);
    const { transcript, sessionId } = await transcriptOf(world);
    writeFileSync(transcript, readFileSync(transcript, 'utf8').replace(`"id":"${sessionId}"`, '"id":"another"'));
    await expectNativeCompaction(world, screen, 'is not that of this conversation');
  });
});
