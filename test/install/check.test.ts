import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { AGENTS } from '../../src/agents/registry.ts';
import pinned from '../agents/package.json' with { type: 'json' };
import { put } from '../rig/scenes.ts';
import { createWorld } from '../rig/world.ts';

const hooks = (command) => ({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } });

describe('check', () => {
  it('finds the hooks of the four tools that we replace, wherever an agent would, and an agent that is newer than the tested', async () => {
    const world = await createWorld();
    const { home, project, root } = world;
    put(home, '.claude/settings.json', {
      enabledPlugins: { 'session-handoff@mine': true, 'context-handoff@mine': false },
    });
    put(project, '.claude/settings.json', hooks('bash ~/.claude/skills/handoff/scripts/notice.sh'));
    put(project, '.claude/settings.local.json', hooks('python3 hooks/pre-compact-handoff.py'));
    put(
      home,
      '.codex/config.toml',
      '[[hooks.PreCompact]]\nhooks = [{ type = "command", command = "node codex-handover.mjs" }]\n',
    );
    const CLAUDE_BIN = put(root, 'newer', '#!/bin/sh\necho "99.0.1 (Claude Code)"\n');

    const { stdout, exitCode } = await world.run(['check'], { env: { CLAUDE_BIN } });
    const found = [...stdout.matchAll(/overlap +(.+) is installed.*\n +Remove its hooks from (.+), or/g)];
    expect(found.map(([, tool, path]) => [tool, path])).toEqual([
      ['claude-session-handoff', join(home, '.claude/settings.json')],
      ['the ZAO /handoff bundle', join(project, '.claude/settings.json')],
      ['claude-code-context-handoff', join(project, '.claude/settings.local.json')],
      ['codex-context-handover', join(home, '.codex/config.toml')],
    ]);
    expect(stdout.match(/newer than .*/g)).toEqual([expect.stringContaining('the last that was tested')]);
    expect(exitCode).toBe(1);
  });

  it.each(AGENTS)('knows which version of $name is tested', async ({ loadSetup, executable }) => {
    expect((await loadSetup()).testedVersion).toBe(pinned.dependencies[executable.npmPackage]);
  });
});
