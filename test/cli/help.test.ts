import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { createWorld } from '../rig/world.ts';

describe("finding one's way", () => {
  it('has help with an example for every command, and a version', async () => {
    const { run } = await createWorld();
    const withoutExample = [];
    const visited = [];
    async function visit(path) {
      const { stdout } = await run([...path, '--help']);
      visited.push(path.join(' '));
      if (!/Examples?:\n +.*handoff-tui /.test(stdout)) withoutExample.push(path.join(' '));
      const names =
        stdout
          .split('\nCommands:\n')[1]
          ?.split('\n\n')[0]
          .match(/(?<=^ {2})[a-z-]+/gm) ?? [];
      for (const name of names.filter((name) => name !== 'help')) await visit([...path, name]);
    }
    await visit([]);
    expect(visited).toContain('hooks install');
    expect(withoutExample).toEqual([]);
    expect((await run(['--version'])).stdout).toBe(manifest.version);
  });

  it.each([
    ['co', 'codex codex-limits completion'],
    ['hooks un', 'uninstall'],
    ['hooks install --d', '--dry-run'],
    ['settings onA', 'onAuto'],
  ])('completes "%s" in bash', async (typed, expected) => {
    const { run } = await createWorld();
    const script = `${(await run(['completion', 'bash'])).stdout}
COMP_WORDS=(handoff-tui ${typed}); COMP_CWORD=${typed.split(' ').length}; _handoff_tui; echo "\${COMPREPLY[@]}"`;
    expect((await execa('bash', ['-c', script])).stdout.split(' ').sort().join(' ')).toBe(expected);
  });
});
