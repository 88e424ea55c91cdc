import { expect, test } from 'vitest';
import { enterInLedger, isArmed, isConfirmed } from '../../src/lifecycle/ledger.ts';

const effectsOn = (id) => {
  const delivery = { id, text: 'A handoff', source: 'a', purpose: 'replace' };
  return (what, fields) => () => enterInLedger({ do: what, id, delivery, ...fields });
};

test('only one claim wins, and only a repeat can arm it again, until it is confirmed', () => {
  const effect = effectsOn('once');
  expect(effect('claim')).toThrow('sent already');
  effect('save')();
  effect('claim')();
  expect(effect('claim')).toThrow('sent already');
  expect(effect('save')).toThrow('sent already');
  effect('save', { isAgain: true })();
  effect('claim')();
  effect('confirm')();
  expect(isConfirmed('once')).toBe(true);
  expect(effect('save', { isAgain: true })).toThrow('sent already');
});

test('one that is withdrawn cannot be claimed', () => {
  const effect = effectsOn('withdrawn');
  effect('save')();
  expect(isArmed('withdrawn')).toBe(true);
  effect('withdraw')();
  expect(effect('claim')).toThrow();
});
