import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LONG } from '../rig/long.ts';
import { createWorld } from '../rig/world.ts';

async function codexWorld() {
  const world = await createWorld('codex');
  const config = join(world.home, '.codex/config.toml');
  const prepend = (lines) => writeFileSync(config, `${lines}\n${readFileSync(config, 'utf8')}`);
  /** Whether the real Codex compacts in a turn that reports this much context. */
  async function compactsAt(tokens) {
    const before = world.model.summaries.length;
    world.model.on(`Fill to ${tokens}`, { run: 'true', tokens }, 'Filled.');
    expect((await world.run(['codex', 'exec', '-s', 'danger-full-access', `Fill to ${tokens}`])).stdout).toBe(
      'Filled.',
    );
    return world.model.summaries.length > before;
  }
  return { ...world, config, prepend, compactsAt };
}

describe('codex-limits', () => {
  it('sets one key in config.toml, which Codex obeys, and keeps the rest', async () => {
    const { run, config, prepend, compactsAt } = await codexWorld();
    prepend('# Mine.\nmodel_auto_compact_token_limit = 60_000 # too low');
    const before = readFileSync(config, 'utf8');
    const args = ['codex-limits', '--percent', '50', '--reserve', '800'];
    expect((await run([...args, '--dry-run'])).stdout).toContain('gpt-6-sol: 60,000 -> 130,000');
    expect(readFileSync(config, 'utf8')).toBe(before);

    const { stdout } = await run(args);
    expect(readFileSync(/The old file is (.*\.bak)/.exec(stdout)[1], 'utf8')).toBe(before);
    expect(readFileSync(config, 'utf8').replace(/130_?000/, '60_000')).toBe(before);
    expect((await run(args)).stdout).toContain('already so');
    expect([await compactsAt(128_000), await compactsAt(131_000)]).toEqual([false, true]);
  });

  it("sets each model's limit in a catalog, which Codex obeys", LONG, async () => {
    const { run, root, prepend, compactsAt } = await codexWorld();
    const catalog = join(root, 'models.json');
    writeFileSync(catalog, (await run(['codex', 'debug', 'models'])).stdout);
    prepend(`model_catalog_json = ${JSON.stringify(catalog)}`);
    expect([await compactsAt(240_000), await compactsAt(246_000)]).toEqual([false, true]);
    expect((await run(['codex-limits'])).stdout).toContain('gpt-6-sol: unset -> 227,800');
    expect([await compactsAt(226_000), await compactsAt(229_000)]).toEqual([false, true]);
  });

  it('warns of a limit past 90% of the window, where Codex compacts all the same', async () => {
    const { run, compactsAt } = await codexWorld();
    expect((await run(['codex-limits', '--percent', '90'])).stderr).toContain('at 244800 tokens at the latest');
    expect(await compactsAt(246_000)).toBe(true);
  });

  it('changes nothing on bad input', async () => {
    const { run, config, prepend } = await codexWorld();
    expect((await run(['codex-limits', '--percent', '175'])).exitCode).toBe(2);
    expect((await run(['codex-limits', '--catalog'])).stderr).toContain('names no model_catalog_json');
    prepend('model = "unclosed');
    const before = readFileSync(config, 'utf8');
    expect(await run(['codex-limits'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('does not parse'),
    });
    expect(readFileSync(config, 'utf8')).toBe(before);
  });
});
