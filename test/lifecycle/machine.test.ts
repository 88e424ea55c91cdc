import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { IDLE, step } from '../../src/lifecycle/machine.ts';

const POLICY = { intercepts: true, clearingLimit: 100 };
const callBy = (route) => ({ route, trigger: 'manual' });
const delivery = { id: 'a', text: 'handoff', activity: 3, continues: false };
const compacting = (route, activity = 3) => ({ type: 'compacting', call: callBy(route), activity });
const accepted = (change = {}, agentIsIdle = true) => ({
  type: 'accepted',
  delivery: { ...delivery, ...change },
  agentIsIdle,
});

function run(events, policy = POLICY) {
  let state = IDLE;
  const effects = events.flatMap((event) => {
    const next = step(state, event, policy);
    state = next.state;
    return next.effects;
  });
  const names = effects.map(({ type, command, because }) => [type, command, because].filter(Boolean).join(' '));
  return { state: state.name, names, effects };
}

describe('a /compact', () => {
  it('is held in place until the review ends', () => {
    expect(run([compacting('in-place'), accepted()])).toMatchObject({
      state: 'idle',
      names: ['open-review', 'replace'],
    });
  });

  it('is left to the agent when the conversation is in doubt, even with a handoff armed', () => {
    const doubted = { type: 'compacting', call: { ...callBy('clear'), doubt: 'unread' }, activity: 3 };
    expect(run([doubted])).toMatchObject({ state: 'idle', names: ['allow', 'stand-aside unread'] });
    expect(run([{ type: 'review-opened' }, accepted(), doubted])).toMatchObject({
      state: 'idle',
      names: ['send compact', 'withdraw', 'allow', 'stand-aside unread'],
    });
  });

  it('is refused at once on the clearing route, and cleared for on Enter', () => {
    expect(run([compacting('clear'), accepted()]).names).toEqual(['refuse', 'open-review', 'send clear']);
  });

  it('does not reopen the review on the echoes of choosing native', () => {
    const { state, names } = run([
      compacting('clear'),
      { type: 'native-chosen' },
      compacting('in-place'),
      compacting('clear'),
    ]);
    expect({ state, last: names.slice(2) }).toEqual({ state: 'idle', last: ['send compact', 'allow', 'allow'] });
  });

  it('asks again if the conversation has grown, or the route cannot carry the handoff', () => {
    const opened = { type: 'review-opened' };
    expect(run([opened, accepted(), compacting('in-place', 4)]).names.at(-1)).toBe('open-review grown');
    expect(run([opened, accepted({ text: 'x'.repeat(101) }), compacting('clear')]).names.at(-1)).toBe(
      'open-review too-long',
    );
  });

  it('is ours under --no-rewrite only when we asked for it', () => {
    const policy = { ...POLICY, intercepts: false };
    expect(run([compacting('in-place')], policy).names).toEqual(['allow']);
    expect(run([{ type: 'review-opened' }, accepted(), compacting('in-place')], policy).names.at(-1)).toBe('replace');
  });

  it('keeps the handoff of a cleared conversation through a second review, and clears only once', () => {
    const cleared = [compacting('clear'), accepted(), { type: 'cleared' }, { type: 'review-opened' }];
    expect(run([...cleared, { type: 'cancelled' }]).state).toBe('cleared');
    expect(run([...cleared, accepted({ id: 'b' })]).names.slice(3)).toEqual([
      'await-prompt',
      'withdraw',
      'await-prompt',
    ]);
  });

  it('gets exactly one answer, and delivers no handoff twice, whatever happens', () => {
    const simple = ['review-opened', 'native-chosen', 'cancelled', 'cleared', 'session-changed'];
    const kinds = fc.constantFrom(...simple, 'in-place', 'clear', 'accepted');
    const property = fc.property(
      fc.array(fc.tuple(kinds, fc.boolean()), { maxLength: 20 }),
      fc.boolean(),
      (script, intercepts) => {
        const events = script.map(([kind, flag], index) => {
          if (simple.includes(kind)) return { type: kind };
          return kind === 'accepted' ? accepted({ id: String(index) }, flag) : compacting(kind, flag ? 3 : 4);
        });
        const { effects } = run([...events, { type: 'session-changed' }], { ...POLICY, intercepts });
        for (const { call } of events.filter(({ call }) => call)) {
          expect(effects.filter((effect) => effect.call === call)).toHaveLength(1);
        }
        const ended = effects
          .filter(({ type }) => type === 'replace' || type === 'withdraw')
          .map((each) => each.delivery.id);
        expect(new Set(ended).size).toBe(ended.length);
      },
    );
    fc.assert(property, { seed: 7, numRuns: 500 });
  });
});
