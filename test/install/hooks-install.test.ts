import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { withEntries, withoutEntries } from '../../src/install/hook-entries.ts';
import { createWorld } from '../rig/world.ts';

const SETTINGS = `\ufeff{\r
\t// Keep this list short.\r
\t"permissions": { "deny": ["Read(.env)"] },\r
\t"hooks": {\r
\t\t"PreCompact": [\r
\t\t\t{ "hooks": [{ "type": "command", "command": "python3 ~/context-handoff/save.py" }] } // theirs\r
\t\t]\r
\t}\r
}\r
`;

async function withSettings(text) {
  const world = await createWorld();
  const folder = join(world.root, "Claude's config");
  const real = join(world.root, 'dotfile.json');
  mkdirSync(folder);
  writeFileSync(real, text);
  chmodSync(real, 0o640);
  symlinkSync(real, join(folder, 'settings.json'));
  const hooks = (...args) => world.run(['hooks', ...args, '--agent', 'claude'], { env: { CLAUDE_CONFIG_DIR: folder } });
  return { world, folder, real, hooks, read: () => readFileSync(real, 'utf8') };
}

describe('hooks install', () => {
  it('adds only its own entries, once, and uninstall gives back every byte', async () => {
    const { folder, real, hooks, read } = await withSettings(SETTINGS);
    expect((await hooks('install', '--dry-run')).stdout).toContain('would add');
    expect({ text: read(), files: readdirSync(folder) }).toEqual({ text: SETTINGS, files: ['settings.json'] });

    const { stdout, stderr } = await hooks('install');
    const installed = read();
    expect(readFileSync(/The old file is (.*\.bak)/.exec(stdout)[1], 'utf8')).toBe(SETTINGS);
    expect(stderr).toContain('claude-code-context-handoff is installed');
    for (const kept of ['\ufeff{', '// Keep this list short.', '// theirs', 'Read(.env)'])
      expect(installed).toContain(kept);
    expect(installed).not.toMatch(/[^\r]\n/);
    expect(parse(installed.slice(1)).hooks.PreCompact.map(({ hooks }) => hooks[0].command)).toEqual([
      'python3 ~/context-handoff/save.py',
      expect.stringContaining('handoff-tui-hook.sh'),
    ]);
    expect(lstatSync(join(folder, 'settings.json')).isSymbolicLink()).toBe(true);
    expect(statSync(real).mode & 0o777).toBe(0o640);

    expect((await hooks('install')).stdout).toContain('already installed');
    expect(read()).toBe(installed);
    expect((await hooks('status')).stdout).toMatch(/hooks +installed in/);
    await hooks('uninstall');
    expect(read()).toBe(SETTINGS);
    expect(readdirSync(folder).filter((name) => name.endsWith('.bak'))).toEqual([]);
  });

  it('uninstalls round what the user has changed since', async () => {
    const { real, hooks, read } = await withSettings(SETTINGS);
    await hooks('install');
    writeFileSync(real, read().replace('Read(.env)', 'Read(.secrets)'));
    await hooks('uninstall');
    expect(parse(read().slice(1))).toEqual(parse(SETTINGS.slice(1).replace('.env', '.secrets')));
    for (const kept of ['// Keep this list short.', '// theirs']) expect(read()).toContain(kept);
  });

  it.each([
    ['{\n  "model": "opus",\n}', /settings\.json:3:1: property name expected/],
    ['{"hooks": []}', /"hooks" in .* is not an object of lists/],
    ['[]', /not a JSON object/],
  ])('changes nothing in a file that does not parse: %j', async (text, cause) => {
    const { hooks, read } = await withSettings(text);
    expect(await hooks('install')).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(cause) });
    expect(read()).toBe(text);
  });

  it('honours CODEX_HOME, and removes a file that it made', async () => {
    const { run, root } = await createWorld('codex');
    const env = { CODEX_HOME: join(root, 'codex') };
    await run(['hooks', 'install', '--agent', 'codex'], { env });
    const { hooks } = JSON.parse(readFileSync(join(root, 'codex/hooks.json'), 'utf8'));
    expect(Object.keys(hooks).sort()).toEqual([
      'PostCompact',
      'PreCompact',
      'SessionEnd',
      'SessionStart',
      'UserPromptSubmit',
    ]);
    expect((await run(['hooks', 'status'], { env })).stdout).toContain('the installed hooks are not trusted');
    await run(['hooks', 'uninstall'], { env });
    expect(existsSync(join(root, 'codex/hooks.json'))).toBe(false);
  });

  it('takes out exactly what it put in, in any layout', () => {
    const group = (command) => ({ hooks: [{ type: 'command', command }] });
    const ours = {
      SessionStart: [group('handoff-tui-hook.sh 1'), group('handoff-tui-hook.sh 2')],
      Stop: [group('handoff-tui-hook.sh')],
    };
    const table = fc.dictionary(
      fc.constantFrom('SessionStart', 'Stop', 'Other'),
      fc.array(fc.string().map(group), { minLength: 1 }),
      { minKeys: 1 },
    );
    const settings = fc.record({ model: fc.string(), hooks: table, theme: fc.string() }, { requiredKeys: [] });
    const property = fc.property(settings, fc.constantFrom(0, 2, '\t'), (value, indent) => {
      const text = JSON.stringify(value, null, indent);
      expect(JSON.parse(withoutEntries(withEntries(text, ours), 'file'))).toEqual(JSON.parse(text));
    });
    fc.assert(property, { seed: 3 });
  });
});

describe('check', () => {
  it("gives each agent's version and route, and the mend for what is wrong", async () => {
    const { run, root, home } = await createWorld();
    const healthy = await run(['check'], { env: { HANDOFF_CODEX_BIN: 'absent' } });
    expect(healthy.exitCode).toBe(0);
    expect(healthy.stdout).toMatch(
      /Claude Code\n +version +2\.\d+\.\d+.*\n +hooks +not installed.*\n +route +in place/,
    );

    writeFileSync(join(root, 'file'), '');
    mkdirSync(join(home, '.claude'), { recursive: true });
    writeFileSync(join(home, '.claude/settings.json'), '{"disableAllHooks":true}');
    const { exitCode, stdout } = await run(['check'], { env: { HANDOFF_ROOT: join(root, 'file') } });
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/! route +none.*\n +Remove disableAllHooks/);
    expect(stdout).toMatch(/! root +Cannot write.*\n.*HANDOFF_ROOT/);
  });
});
