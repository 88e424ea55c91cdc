import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createWorld } from '../rig/world.ts';

async function withFile(content) {
  const world = await createWorld();
  const folder = process.platform === 'darwin' ? 'Library/Preferences' : '.config';
  const path = join(world.home, folder, 'handoff-tui/config.json');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return { ...world, path };
}

describe('settings', () => {
  it('sets, gets and unsets, with a variable before the file', async () => {
    const { run } = await createWorld();
    await run(['settings', 'on-auto', 'Replace']);
    expect((await run(['settings', 'onAuto'])).stdout).toBe('replace');
    expect((await run(['settings'], { env: { HANDOFF_ON_AUTO: 'off' } })).stdout).toMatch(
      /onAuto +off +\(HANDOFF_ON_AUTO\)/,
    );
    await run(['settings', 'onAuto', '--unset']);
    expect((await run(['settings', 'onAuto'])).stdout).toBe('add');
  });

  it('refuses a bad value as a usage error, and passes over a bad variable with a warning', async () => {
    const { run } = await createWorld();
    expect(await run(['settings', 'budget', 'lots'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('a whole number'),
    });
    const warned = await run(['settings', 'latestMaxAge'], { env: { HANDOFF_LATEST_MAX_AGE_SEC: 'soon' } });
    expect(warned).toMatchObject({
      exitCode: 0,
      stdout: '900',
      stderr: expect.stringContaining('HANDOFF_LATEST_MAX_AGE_SEC'),
    });
  });

  it('reads a file as Windows saves it', async () => {
    const { run } = await withFile(Buffer.from('\ufeff{\r\n "budget": "12,000"\r\n}\r\n', 'utf16le'));
    expect((await run(['settings', 'budget'])).stdout).toBe('12000');
  });

  it('reads and keeps comments', async () => {
    const { run, path } = await withFile('{\n  // Long sessions.\n  "budget": 12000,\n}\n');
    await run(['settings', 'review', 'never']);
    expect(readFileSync(path, 'utf8')).toContain('// Long sessions.');
    expect((await run(['settings'])).stdout).toMatch(/review +never[\s\S]*budget +12000/);
  });

  it('leaves a file that does not parse as it is', async () => {
    const { run, path } = await withFile('{"budget": 12000');
    expect(await run(['settings', 'review', 'never'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(path),
    });
    expect(readFileSync(path, 'utf8')).toBe('{"budget": 12000');
  });
});
