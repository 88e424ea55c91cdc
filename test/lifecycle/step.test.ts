import { describe, expect, it } from 'vitest';
import { InstalledHooks, Machine, sessionCalled, WRAPPER, Wrapper } from './simulation.ts';

const [session, next] = [sessionCalled('a'), sessionCalled('b')];
const compacting = (route, fields) => ({ name: 'compacting', session, route, trigger: 'manual', ...fields });
const automatic = (route) => compacting(route, { trigger: 'auto' });
const chosen = (choice, review = 'manual') => ({ name: 'chosen', review, choice });
const prompt = (on = session) => ({ name: 'prompt', session: on, text: 'Go on', byUser: true });
const OPENED = { name: 'review-wanted' };
const CLEARED = { name: 'cleared', session, lost: [] };

function accepted(change = {}, review = 'manual') {
  const delivery = { id: 'x', text: '<x>', source: 'a', purpose: 'replace', activity: 3, ...change };
  return chosen({ type: 'accept', delivery, agentIsIdle: true, activity: 3 }, review);
}

/** `names` are the effects that the agent or the user would see. A function among the events changes the machine. */
async function run(events, policy = {}) {
  const machine = new Machine();
  const wrapper = new Wrapper(machine, { ...WRAPPER, ...policy });
  await wrapper.put({ name: 'found', session, how: 'noticed' });
  machine.effects.length = 0;
  for (const event of events) await (typeof event === 'function' ? event(machine) : wrapper.put(event));
  const names = machine.effects.flatMap((effect) => {
    if (effect.do === 'answer') return wrapper.calls[effect.call - 1].question.session ? effect.answer.do : [];
    if (effect.do === 'send') return `send ${effect.input.command ?? 'prompt'}`;
    return ['open-review', 'withdraw'].includes(effect.do) ? effect.do : [];
  });
  const said = machine.effects.flatMap(({ notice, answer }) => notice?.text ?? answer?.reason ?? []);
  const { phase, sent: awaited } = wrapper.state;
  return { state: phase.name, awaited, names, said: said.at(-1), sendings: machine.sendings };
}

describe('a /compact', () => {
  it('is held in place until the review ends', async () => {
    expect(await run([compacting('in-place'), accepted()])).toMatchObject({
      state: 'idle',
      names: ['open-review', 'replace'],
    });
  });

  it('is left to the agent when the conversation is in doubt, even with a handoff armed', async () => {
    const doubted = compacting('clear', { doubt: 'Unread.' });
    const said = 'Unread. The agent compacts by itself this time.';
    expect(await run([doubted])).toMatchObject({ state: 'idle', names: ['allow'], said });
    expect(await run([OPENED, accepted(), doubted])).toMatchObject({
      ...{ state: 'idle', said },
      names: ['open-review', 'send compact', 'withdraw', 'allow'],
    });
  });

  it('is refused at once on the clearing route, and cleared for on Enter', async () => {
    expect((await run([compacting('clear'), accepted()])).names).toEqual(['refuse', 'open-review', 'send clear']);
  });

  it('does not reopen the review on the echo of choosing native', async () => {
    const events = [compacting('clear'), chosen({ type: 'native' }), compacting('clear')];
    const { state, names } = await run(events);
    expect({ state, last: names.slice(2) }).toEqual({ state: 'idle', last: ['send compact', 'allow'] });
  });

  it('asks again if the conversation has grown, or the route cannot carry the handoff', async () => {
    const grown = await run([OPENED, accepted(), (machine) => machine.activity++, compacting('in-place')]);
    expect([grown.names.at(-1), grown.said]).toEqual(['open-review', expect.stringContaining('took a turn')]);
    const long = await run([OPENED, accepted({ text: 'x'.repeat(1001) }), compacting('clear')]);
    expect([long.names.at(-1), long.said]).toEqual(['open-review', expect.stringContaining('at most 1,000')]);
  });

  it('is ours under --no-rewrite only when we asked for it', async () => {
    const policy = { intercepts: false };
    expect((await run([compacting('in-place')], policy)).names).toEqual(['allow']);
    expect((await run([OPENED, accepted(), compacting('in-place')], policy)).names.at(-1)).toBe('replace');
  });

  it('keeps the handoff of a cleared conversation through a second review, and clears only once', async () => {
    const cleared = [compacting('clear'), accepted(), CLEARED, OPENED];
    expect((await run([...cleared, chosen({ type: 'cancel' })])).state).toBe('cleared');
    const second = accepted({ id: 'y', text: '<y>' });
    const { names, sendings } = await run([...cleared, second, { name: 'started', session: next, how: 'new' }]);
    expect(names.slice(3)).toEqual(['allow', 'open-review', 'withdraw', 'add']);
    expect(sendings).toMatchObject([{ id: 'y', to: 'b' }]);
  });

  it('stays under review if the handoff cannot be saved, and is left to the agent if it cannot be claimed', async () => {
    const failing = (after) => (machine) => machine.failsAt.add(machine.count + after);
    expect(await run([compacting('in-place'), failing(0), accepted()])).toMatchObject({
      ...{ state: 'reviewing', names: ['open-review'], said: 'The disk is full.' },
    });
    expect((await run([compacting('in-place'), failing(3), accepted()])).names).toEqual(['open-review', 'allow']);
  });

  it('is left to the agent if it cannot be saved and the review would wait for nobody', async () => {
    const failing = (machine) => machine.failsAt.add(machine.count);
    const said = 'The disk is full. The agent compacts by itself this time.';
    expect(await run([compacting('in-place'), failing, accepted()], { review: 'never' })).toMatchObject({
      names: ['open-review', 'allow'],
      said,
    });
    const automatically = [automatic('in-place'), failing, accepted({}, 'automatic')];
    expect((await run(automatically, { onAuto: 'review' })).names).toEqual(['open-review', 'allow']);
  });

  it.each([
    ['in-place', ['open-review', 'withdraw', 'allow']],
    ['clear', ['refuse', 'open-review', 'withdraw', 'send compact']],
  ])('drops no context on the %s route when the last look leaves a doubt', async (route, names) => {
    const doubting = (machine) => Object.assign(machine, { doubt: 'Unread.' });
    const said = 'Unread. The agent compacts by itself this time.';
    expect(await run([compacting(route), doubting, accepted()])).toMatchObject({ names, said, sendings: [] });
  });

  it('has the agent compact, and adds the handoff, while clearing would end some work', async () => {
    const policy = { clearingEnds: ['the /goal'] };
    const compacted = { name: 'compacted', session, trigger: 'manual' };
    expect((await run([compacting('clear')], policy)).said).toMatch(/^Clearing would end the \/goal/);
    const events = [
      compacting('clear'),
      accepted({ continues: true }),
      prompt(),
      compacting('clear'),
      compacted,
      prompt(),
    ];
    expect(await run(events, policy)).toMatchObject({
      names: ['refuse', 'open-review', 'send compact', 'allow', 'allow', 'allow', 'send prompt', 'add'],
      sendings: [{ id: 'x', to: 'a' }],
    });
    expect((await run([OPENED, accepted(), compacting('clear')], policy)).names.slice(2)).toEqual([
      'withdraw',
      'refuse',
      'open-review',
    ]);
    expect((await run([compacting('in-place'), accepted()], policy)).names).toEqual(['open-review', 'replace']);
  });

  it('gives its handoff to no session that was resumed instead', async () => {
    const events = [compacting('clear'), accepted(), CLEARED, { name: 'started', session: next, how: 'resumed' }];
    expect(await run([...events, prompt(next)])).toMatchObject({ state: 'idle', sendings: [] });
  });

  it('gets a supplement instead when nobody is there and the brief fails', async () => {
    const failed = chosen({ type: 'native', briefFailure: 'No brief.' });
    const compacted = { name: 'compacted', session, trigger: 'manual' };
    const { names } = await run([compacting('clear'), failed, compacting('clear'), compacted, prompt(), prompt()]);
    expect(names.slice(2)).toEqual(['send compact', 'allow', 'allow', 'add', 'allow']);
  });
});

describe('an automatic compaction', () => {
  const started = { name: 'started', session, how: 'compacted' };
  const compacted = { name: 'compacted', session, trigger: 'auto' };

  it.each([
    ['reported before its start', [automatic('clear'), compacted, started]],
    ['reported after its start', [automatic('clear'), started, compacted]],
    ['that starts no session', [automatic('clear'), compacted]],
    ['that nobody asked about', [compacted]],
  ])('%s gets one supplement from either host', async (_name, events) => {
    const machine = new Machine();
    const hooks = new InstalledHooks(machine);
    for (const event of [...events, prompt(), prompt()]) await hooks.put(event);
    expect(machine.sendings).toMatchObject([{ to: 'a', how: 'add' }]);
    expect((await run([...events, prompt(), prompt()])).sendings).toEqual(machine.sendings);
  });

  it('has the reviewed handoff added, and no other', async () => {
    const { sendings } = await run([automatic('clear'), accepted({}, 'automatic'), started], { onAuto: 'review' });
    expect(sendings).toMatchObject([{ id: 'x' }]);
  });
});

it('sends a lost handoff once more, and no further', async () => {
  const lose = (machine) => Object.assign(machine, { losesNext: true });
  const overdue = { name: 'overdue', id: 'x' };
  const events = [compacting('in-place'), lose, accepted(), prompt(), overdue, lose, prompt(), overdue, prompt()];
  expect((await run(events)).names).toEqual(['open-review', 'replace', 'allow', 'add', 'allow']);
  const { said, awaited } = await run(events.slice(0, -1));
  expect([said, awaited]).toEqual(['The handoff was sent twice, and did not arrive. It is not sent again.', []]);
});

it('keeps an addition for the moments that it names, even where it could be appended', async () => {
  const delivery = { id: 'x', text: '<x>', source: 'b', purpose: 'addition' };
  const added = (change) => ({ name: 'added', delivery: { ...delivery, ...change } });
  const waysOf = async (...events) => (await run(events, { canAppend: true })).sendings.map(({ how }) => how);
  expect(await waysOf(added())).toEqual(['give']);
  expect(await waysOf(added({ due: ['prompt'] }), prompt())).toEqual(['add']);
  expect(await waysOf(added({ due: ['prompt'] }), { name: 'dropped', id: 'x' }, prompt())).toEqual([]);
});
