import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { filesUnder } from '../rig/scenes.ts';
import { save, session } from '../transcript/fixtures.ts';
import { upgradedWorld } from './release.ts';

const VALUE = 'Kq7mZx29Lw4v';
/** The release let this through, and only the transcript says what the other value is. */
const MISSED = `sshpass -p ${VALUE}`;
const BARE = 'Wd4nXp83Jr6t';

test('what the release stored is redacted anew as it is read, and `redact` rewrites it on disk', async () => {
  const world = await upgradedWorld(['archive', 'rolling', 'digest', 'memory', 'lessons', 'bundle', 'sent', 'killed']);
  for (const [path, stored] of Object.entries(world.files)) {
    if (/transcripts|\.patch$/.test(path)) continue;
    const extra = path.includes('Handoffs') ? ` or ${BARE}` : '';
    const text = stored.replace(
      /(?<=floats for money|on Fridays|Seed the database|Build the styles|is counted)/g,
      ` by ${MISSED}${extra} `,
    );
    writeFileSync(path, path.endsWith('.gz') ? gzipSync(text) : text);
  }
  const holding = () =>
    filesUnder(world.home).filter((path) => {
      const bytes = readFileSync(path);
      const text = String(path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toLowerCase();
      return !path.includes('.claude') && [VALUE, BARE].some((value) => text.includes(value.toLowerCase()));
    });
  expect(holding().length).toBeGreaterThan(10);

  for (const args of [
    ['search', 'floats', '--json'],
    ['search', 'counted'],
    ['pickup', 'gift-cards', '--print'],
  ]) {
    const { stdout } = await world.run(args);
    expect(stdout).toContain('sshpass -p [redacted]');
    expect(stdout).not.toContain(VALUE);
  }

  const transcript = session('claude', { sessionId: 'c0ffee01' }).prompt('Get in').run(`mysql -p${BARE}`);
  save(transcript, join(world.home, '.claude/projects/-shop/c0ffee01.jsonl'));
  const rolling = world.stored(/Handoffs/).path;
  const { mtimeMs } = statSync(rolling);
  const { stdout, stderr, exitCode } = await world.run(['redact', '--mask'], { input: 'floats\r\n' });
  expect(exitCode, stderr).toBe(0);
  expect(stdout).toContain('Out of reach');
  expect(holding()).toEqual([]);
  expect(readFileSync(rolling, 'utf8')).toContain(
    'Never use [redacted] for money by sshpass -p [redacted] or [redacted]',
  );
  expect(statSync(rolling).mtimeMs).toBeCloseTo(mtimeMs, -1);
  expect((await world.run(['search', 'sshpass'])).stdout).toContain('[redacted]');
  expect((await world.run(['redact'])).stdout).toMatch(/^Rewrote 0 files \D+0 digests, 0 files \D+0 bundles/);
});
