// Everyday runs of events, put out of order, repeated and dropped, with effects that fail and processes that crash.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { waitingIn } from '../../src/lifecycle/state.ts';
import { InstalledHooks, Machine, sessionCalled, WRAPPER, Wrapper } from './simulation.ts';

const AGENTS_OWN = {
  automatic: ['auto clear', 'compacted auto', 'started compacted', 'prompt'],
  unasked: ['compacted auto', 'tool'],
  manual: ['manual clear', 'started compacted', 'compacted manual'],
  clear: ['next', 'started cleared', 'started cleared', 'prompt'],
  elsewhere: ['next', 'started resumed', 'prompt'],
  fresh: ['next', 'started new', 'prompt'],
  lost: ['auto clear', 'compacted auto', 'lose', 'started compacted', 'overdue', 'prompt', 'prompt'],
};
const WITH_THE_WRAPPER = {
  ...AGENTS_OWN,
  inPlace: ['manual in-place', 'accept', 'arrived'],
  byClearing: ['manual clear', 'accept', 'turn', 'next', 'started cleared', 'arrived'],
  atNextPrompt: ['manual clear', 'accept', 'cleared', 'next', 'started new', 'prompt'],
  fromThePane: ['review', 'accept', 'manual in-place'],
  declined: ['manual in-place', 'native', 'manual clear', 'review', 'cancel'],
  interrupted: ['manual in-place', 'abandoned', 'accept'],
  reviewedAutomatic: ['auto in-place', 'accept automatic', 'summarised', 'auto clear', 'cancel automatic', 'tool'],
  leftInMidCompaction: ['auto clear', 'accept automatic', 'next', 'started resumed', 'prompt'],
  lostTwice: ['manual in-place', 'lose', 'accept', 'overdue', 'lose', 'prompt', 'overdue', 'prompt'],
  forked: ['manual in-place', 'next', 'started forked', 'accept', 'manual in-place', 'accept'],
  backAndForth: [
    'manual clear',
    'accept',
    'next',
    'started resumed',
    'review',
    'back',
    'started resumed',
    'accept',
    'manual clear',
  ],
  interloper: [
    'manual in-place',
    'foreign',
    'accept',
    'foreign',
    'manual clear',
    'accept',
    'foreign',
    'next',
    'started cleared',
  ],
  added: ['add', 'turn-ended', 'drop', 'add', 'prompt'],
};

/** Another conversation's calls, and those of this one in another terminal. */
const FOREIGN_CALLS = ['elsewhere', 's0'].flatMap((id) =>
  [
    { name: 'started', how: 'cleared' },
    { name: 'compacting', trigger: 'manual', route: 'in-place' },
    { name: 'prompt', text: 'Go on', byUser: true },
  ].map((call) => ({ ...call, session: sessionCalled(id), isForeign: true })),
);

/** Gives each word its event, with the session that it is from. A repeat is the very same event. */
function eventsOf(words, machine) {
  let sessions = 0;
  let delivery;
  let left = 0;
  let current = 0;
  return words.flatMap((word) => {
    const [name, detail] = word.split(' ');
    if (name === 'next') [left, current] = [current, ++sessions];
    if (name === 'back') [left, current] = [current, left];
    const session = sessionCalled(`s${current}`);
    if (name === 'accept' || name === 'add')
      delivery = machine.delivery(name === 'add' ? 'addition' : 'replace', session.id);
    const chosen = (choice) => ({ name: 'chosen', review: detail ?? 'manual', choice });
    const events = {
      next: [],
      back: [],
      foreign: FOREIGN_CALLS,
      manual: { name: 'compacting', session, trigger: name, route: detail },
      auto: { name: 'compacting', session, trigger: name, route: detail },
      started: { name, session, how: detail },
      compacted: { name, session, trigger: detail },
      accept: chosen({ type: name, delivery, agentIsIdle: true, activity: delivery?.activity }),
      native: chosen({ type: name }),
      cancel: chosen({ type: name }),
      review: { name: 'review-wanted' },
      add: { name: 'added', delivery },
      ...Object.fromEntries(['turn', 'lose', 'arrived', 'overdue', 'abandoned', 'drop'].map((act) => [act, { act }])),
    };
    return events[name] ?? { name, session, text: 'Go on', byUser: true, summary: 'So far.', lost: [] };
  });
}

/** What depends on how things stand when its turn comes. */
function eventNow({ act }, machine, host) {
  if (act === 'turn') machine.activity++;
  if (act === 'lose') machine.losesNext = true;
  const last = machine.sendings.at(-1);
  if (!host.calls) return undefined;
  if (act === 'abandoned') return { name: act, call: host.calls.length };
  if (act === 'drop') return { name: 'dropped', id: host.state.pending[0]?.id };
  if (act === 'overdue' && last) return { name: act, id: last.id };
  return act === 'arrived' && last && !last.isLost ? { name: act, id: last.id, characters: 99 } : undefined;
}

function disturbed(events, disturbances) {
  const result = [...events];
  for (const [kind, from, to] of disturbances) {
    const taken =
      kind === 'repeat' ? result.slice(from % result.length).slice(0, 1) : result.splice(from % result.length, 1);
    if (kind !== 'drop') result.splice(Math.max(0, (from % (result.length + 1)) + to), 0, ...taken);
  }
  return result;
}

function anyRun(stories) {
  const numbers = fc.array(fc.nat(80), { maxLength: 3 });
  return fc.record({
    words: fc
      .array(fc.constantFrom(...Object.values(stories)), { minLength: 1, maxLength: 5 })
      .map((all) => all.flat()),
    disturbances: fc.array(
      fc.tuple(fc.constantFrom('move', 'repeat', 'drop'), fc.nat(), fc.integer({ min: -4, max: 8 })),
      { maxLength: 5 },
    ),
    failsAt: numbers,
    crashesAt: numbers,
    policy: fc.record({
      onAuto: fc.constantFrom('add', 'replace', 'review', 'off'),
      review: fc.constantFrom('always', 'never'),
      intercepts: fc.constantFrom(true, true, false),
      canAppend: fc.boolean(),
      clearingEnds: fc.constantFrom([], [], ['the /goal']),
    }),
  });
}

/** Plays a run, and checks each text that goes out against the conversations as they are at that moment. */
async function play({ words, disturbances, failsAt, crashesAt }, machine, host, seen) {
  Object.assign(machine, { failsAt: new Set(failsAt), crashesAt: new Set(crashesAt) });
  const clearedFrom = new Map();
  let [current, hasCleared, checked] = [undefined, false, 0];
  for (const planned of disturbed(eventsOf(['prompt', ...words], machine), disturbances)) {
    const event = planned.act ? eventNow(planned, machine, host) : planned;
    if (event?.isForeign) {
      const [state, effects] = [host.state, machine.effects.length];
      await host.put(event);
      // Unless the process crashed just then.
      if (host.calls.at(-1)?.question === event) {
        expect([host.state, machine.effects.slice(effects)]).toMatchObject([state, [{ answer: { do: 'allow' } }]]);
        seen.add('foreign');
      }
      continue;
    }
    const id = event?.session?.id;
    if (id && id !== current && !['turn-ended', 'summarised', 'cleared'].includes(event.name)) {
      const follows = event.how === 'cleared' || (event.how === 'new' && hasCleared);
      clearedFrom.set(id, follows ? [current, ...(clearedFrom.get(current) ?? [])] : []);
      [current, hasCleared] = [id, false];
    }
    hasCleared ||= event?.name === 'cleared' && id === current;
    if (event) await host.put(event);
    for (const { id, to, how } of machine.sendings.slice(checked)) {
      const { purpose, source } = machine.effects.findLast(
        (effect) => effect.do === 'claim' && effect.delivery.id === id,
      ).delivery;
      const ancestors = clearedFrom.get(to) ?? [];
      seen.add(`${purpose} by ${how}`);
      expect(machine.disk.has(id)).toBe(true);
      if (purpose === 'supplement' || how === 'replace') expect(to).toBe(source);
      const isFirst = machine.sendings.filter((sending) => sending.id === id).length === 1;
      if (!isFirst) seen.add('repeat');
      else if (purpose === 'replace' && how === 'add') expect(ancestors[0]).toBe(source);
      else if (purpose === 'background' && host.calls) expect([to, ...ancestors]).toContain(source);
    }
    checked = machine.sendings.length;
  }
  for (const id of machine.disk.keys()) {
    const sendings = machine.sendings.filter((sending) => sending.id === id);
    expect(sendings.length).toBeLessThanOrEqual(sendings[0]?.isLost ? 2 : 1);
    expect(new Set(sendings.map(({ to }) => to)).size).toBeLessThanOrEqual(1);
  }
}

test('under the wrapper, a handoff arrives at most once, in its own conversation, and is on disk before any context goes', async () => {
  const seen = new Set();
  const property = fc.asyncProperty(anyRun(WITH_THE_WRAPPER), async (run) => {
    const machine = new Machine();
    const unsaved = [];
    const wrapper = new Wrapper(machine, { ...WRAPPER, ...run.policy }, (effect, state) => {
      const dropsContext = effect.input?.command === 'clear' || effect.answer?.do === 'replace';
      if (dropsContext && !machine.effects.slice(-3).some((earlier) => earlier.do === 'verify')) unsaved.push(effect);
      if (effect.input?.command === 'clear' && !machine.ledger.get(waitingIn(state)?.id)?.armed) unsaved.push(effect);
    });
    await play(run, machine, wrapper, seen);
    expect(unsaved).toEqual([]);
    expect(JSON.parse(JSON.stringify(wrapper.state))).toEqual(wrapper.state);

    // Nothing stays held once the agent has moved on.
    machine.crashesAt.clear();
    await wrapper.put({ name: 'started', session: sessionCalled('last'), how: 'resumed' });
    expect(wrapper.calls.filter(({ answers }) => answers.length !== 1)).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 3000 });
  // The runs reach every way out, so none of the above holds for want of a case.
  expect([...seen].sort()).toEqual([
    ...['addition by add', 'addition by give', 'background by add', 'foreign', 'left-over by add', 'repeat'],
    ...['replace by add', 'replace by replace', 'supplement by add'],
  ]);
});

test('with installed hooks alone, the same holds, and no compaction is ever held or replaced', async () => {
  const seen = new Set();
  const property = fc.asyncProperty(anyRun(AGENTS_OWN), async (run) => {
    const machine = new Machine();
    const hooks = new InstalledHooks(machine, { ...WRAPPER, ...run.policy });
    await play(run, machine, hooks, seen);
    expect(hooks.answers.filter((answer) => answer.do !== 'allow' && answer.do !== 'add')).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 1500 });
  expect([...seen].sort()).toEqual(['background by add', 'repeat', 'supplement by add']);
});
