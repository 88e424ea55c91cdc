import { appendFileSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LONG } from '../rig/long.ts';
import { read, save, session } from './fixtures.ts';

test('a record that is nested too deeply is skipped with a notice, and the rest is read', async () => {
  const scribe = session().prompt('Mend the cart').tool('mcp__shop__query', { filter: 'DEEP' }).prompt('And the till');
  const { text, status } = await read(save(scribe.take().replace('"DEEP"', '['.repeat(50_000) + ']'.repeat(50_000))));
  expect(status.notices).toEqual([expect.stringContaining('Skipped 1 record nested more than 500 deep')]);
  expect(text).toContain('And the till');
});

test('a transcript that is too large is refused unread', async () => {
  const path = save(session().prompt('Hi'));
  truncateSync(path, 17 * 2 ** 30);
  await expect(read(path)).rejects.toThrow(`Cannot read ${path}: it is larger than 16 GiB.`);
});

test('a transcript of too many lines is refused', LONG, async () => {
  const path = save(session().prompt('Hi'));
  appendFileSync(path, '\n'.repeat(5_000_000));
  await expect(read(path)).rejects.toThrow('it has more than 5,000,000 lines');
});

test('compressed data that swells without bound is refused', async () => {
  // A frame with a window of 128 KiB, then blocks of four bytes that each stand for 128 KiB of one letter.
  const frame = Buffer.from(`28b52ffd0038${'02001061'.repeat(16_000)}`, 'hex');
  await expect(read(save(frame))).rejects.toThrow('it swells more than 4,000-fold');
});
