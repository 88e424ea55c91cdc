import { describe, expect, it } from 'vitest';
import { createWorld } from '../rig/world.ts';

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

describe.each(['claude', 'codex'])('in %s', (agent) => {
  it('the model looks up what a handoff left out, with no dialog', async () => {
    const world = await createWorld(agent);
    const screen = await world.wrapped(ASKING[agent], { asks: true });
    world.model.on('Weigh the parcels', { run: WEIGH }, 'All are weighed.');
    await screen.converse('Weigh the parcels', 'All are weighed.');
    await screen.paneShows('Weigh the parcels');
    await screen.review();
    await screen.leaveReview();
    await screen.paneShows(agent === 'codex' ? 'armed' : 'delivered');

    const calls = [recall('"parcel 450"'), readTurns({ from: 1, find: 'parcel 700 ' }), recall('heliotrope')];
    const [found, read, fresh] = await answersTo(world, screen, 'Find the heliotrope parcel', ...calls);
    expect((await world.model.hears('Find the heliotrope')).text).not.toContain(MIDDLE);
    expect(found).toMatch(new RegExp(`This conversation, turn 1, output:[sS]*> ${MIDDLE}`));
    expect(read).toContain('> parcel 700 weighs 4900 grams');
    expect(fresh).toMatch(/turn 2, user:\s+> Find the heliotrope parcel/);
  });
});
