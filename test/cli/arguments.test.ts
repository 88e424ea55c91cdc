import { describe, expect, it } from 'vitest';
import { agentCalled } from '../../src/agents/registry.ts';
import { COMMAND_NAMES } from '../../src/cli/command-names.ts';
import { splitLaunchFlags } from '../../src/cli/launch-flags.ts';

describe('the command line', () => {
  it.each([
    ['claude', '', true],
    ['claude', '--resume mcp', true],
    ['claude', '--model update fix', true],
    ['claude', '-- -p', true],
    ['claude', '-cp hello', false],
    ['claude', '--debug=api mcp list', false],
    ['codex', 'resume --last', true],
    ['codex', '-p exec', true],
    ['codex', '-m gpt exec hello', false],
    ['codex', '--remote=ws://somewhere', false],
  ])('%s %s has a UI: %s', (id, line, expected) => {
    expect(agentCalled(id).isInteractive(line.split(' ').filter(Boolean))).toBe(expected);
  });

  it("shadows none of Claude Code's subcommands", () => {
    expect(COMMAND_NAMES.filter((name) => !agentCalled('claude').isInteractive([name]))).toEqual([]);
  });

  it("takes out our flags, but not from an option's value or after --", () => {
    const args = ['--quiet', '--append-system-prompt', '--draft', '--budget=5000', '-c', '--', '--no-rewrite'];
    expect(splitLaunchFlags(args, agentCalled('claude').takesValue)).toEqual({
      settings: { budget: '5000' },
      intercepts: true,
      quiet: true,
      agentArgs: ['--append-system-prompt', '--draft', '-c', '--', '--no-rewrite'],
    });
  });
});
