// Calls that overlap too closely to be had from a real agent at will, put to the wrapper's socket as its hooks do.
import { describe, expect, it } from 'vitest';
import { SyntheticSession } from '../../bench/transcripts/generate.ts';
import { askSocket } from '../../src/platform/ask-socket.ts';
import { transcriptOf, wrapRecording } from '../released/release.ts';
import { countHandoffs } from '../rig/scenes.ts';
import { createWorld } from '../rig/world.ts';
import { save, session } from '../transcript/fixtures.ts';

const NAMES = {
  started: 'SessionStart',
  compacting: 'PreCompact',
  compacted: 'PostCompact',
  prompt: 'UserPromptSubmit',
};

async function hosted(settings = {}) {
  const world = await createWorld('codex');
  Object.assign(world.env, settings);
  const { screen, env } = await wrapRecording(world, 'codex');
  const transcript = save('', transcriptOf(world, 'long'));
  // Long enough that reading it takes a while.
  new SyntheticSession('codex', 1).appendTo(transcript, 4 * 2 ** 20);
  const { sessionId } = JSON.parse((await world.run(['build', transcript, '--json'])).stdout).origin;
  const sessions = {
    first: { id: sessionId, transcript, directory: world.project },
    second: {
      ...{ id: 'second', directory: world.project },
      transcript: save(
        session('codex', { sessionId: 'second' }).prompt('Paint the shed'),
        transcriptOf(world, 'second'),
      ),
    },
  };
  async function call(which, name, fields) {
    const event = { name, nameInAgent: NAMES[name], session: sessions[which], ...fields };
    const { output } = await askSocket(env().HANDOFF_SOCKET, '/hook', event);
    return output?.hookSpecificOutput?.additionalContext ?? '';
  }
  return { screen, call };
}

describe('the wrapper', () => {
  it('adds one supplement when the compaction is reported over while that is being made', async () => {
    const { call } = await hosted();
    await call('first', 'compacting', { trigger: 'auto' });
    const [supplement] = await Promise.all([
      call('first', 'started', { how: 'compacted' }),
      call('first', 'compacted', { trigger: 'auto' }),
    ]);
    const next = await call('first', 'prompt', { text: 'Go on', byUser: true });
    expect([supplement, next].map(countHandoffs)).toEqual([1, 0]);
  });

  it('opens no review of a session that was left while it was being read', async () => {
    const { screen, call } = await hosted({ HANDOFF_MEMORY: 'off' });
    await call('first', 'compacting', { trigger: 'manual' });
    await call('second', 'started', { how: 'resumed' });
    await screen.paneShows('Paint the shed');
    await screen.inPane('r');
    await screen.shows(/Review handoff[\s\S]*Paint the shed/);
  });

  it("closes an automatic compaction's review when the session changes", async () => {
    const { screen, call } = await hosted({ HANDOFF_ON_AUTO: 'review', HANDOFF_REVIEW: '600' });
    const held = call('first', 'compacting', { trigger: 'auto' });
    await screen.shows('is compacting');
    await call('second', 'started', { how: 'resumed' });
    await screen.paneShows('Paint the shed');
    expect(await held).toBe('');
    expect(await call('second', 'prompt', { text: 'Go on', byUser: true })).toBe('');
  });
});
