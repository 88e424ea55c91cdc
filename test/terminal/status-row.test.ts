import { beforeEach, expect, test, vi } from 'vitest';
import { rewordingOf } from '../../src/terminal/screen/rewording.ts';
import { assemble } from './support/assembly.ts';

beforeEach(() => void vi.useFakeTimers());

test("the status row is not the agent's: nothing of its screen is covered, and it is told its true size", () => {
  const ours = assemble({ rows: 4, paneColumns: 0, statusRows: 1 });
  ours.show({ notice: 'status' });
  ours.print('one\r\ntwo\r\nthree\r\nfour');
  expect(ours.lines()).toEqual(['two', 'three', 'four', 'status']);
  ours.type('\x1b[8;4;60t');
  expect(ours.seen.sent).toBe('\x1b[8;3;60t');
  ours.type('\x1b[<0;5;4M\x1b[<0;5;4m');
  expect(ours.heard('input')).toMatchObject([{ type: 'mouse', action: 'click', on: 'pane' }]);

  ours.show({ statusRows: 0, notice: undefined });
  expect([ours.seen.sizes.at(-1), ours.display.isComposed]).toEqual([{ columns: 60, rows: 4 }, false]);
});

test.each([0, 20])('last words are reworded in place, though they had wrapped (pane: %i)', (paneColumns) => {
  const ours = assemble({ columns: 20 + paneColumns, paneColumns });
  ours.print('Bye.\r\nrun 0123456789abcdefghij\r\nThanks ✓\r\n');
  ours.display.receive(rewordingOf(ours.display.emulator, (line) => line.replace(/^run/, 'we run')));
  ours.display.leave('ended');
  expect(ours.lines().join('')).toBe('Bye.we run 0123456789abcdefghijThanks ✓');
});
