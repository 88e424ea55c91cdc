import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type { BuildOptions } from './build.ts';

const USAGE_ERROR = 2;

const LAUNCH_HELP = `
With no command, or with "claude", runs Claude Code beside the Handoff pane. Arguments go to it unchanged, but for:
  --no-rewrite        leave /compact alone
  --claude-bin PATH   the Claude Code executable
  --budget CHARS      the size of a handoff
  --draft             have the agent's model add to every review
  --quiet             with the pane hidden, show warnings only

Examples:
  handoff-tui --continue       resume the last conversation here
  handoff-tui claude --help    Claude Code's own help`;

/** Each command is loaded only when it runs. */
export async function runCommand(args: readonly string[]): Promise<number> {
  let exitCode = 0;
  const program = new Command('handoff-tui')
    .description(manifest.description)
    .usage("[claude's arguments] | <command>")
    .version(manifest.version, '--version', 'print the version')
    .helpCommand(false)
    .enablePositionalOptions()
    .addHelpText('after', LAUNCH_HELP)
    .exitOverride();
  const command = (name: string, description: string, example: string): Command =>
    program.command(name).description(description).addHelpText('after', `\nExample:\n  handoff-tui ${example}`);

  command('build', 'print the handoff of a session', 'build session.jsonl --budget 6000')
    .argument('[file-or-id]', "a transcript or a session id; by default, this directory's latest session")
    .option('--budget <chars>', 'the size of the handoff')
    .option('--json', 'print the text and its items as JSON')
    .option('--draft', "ask the session's own model to add to it")
    .action(async (target: string | undefined, options: BuildOptions) => {
      await (await import('./build.ts')).build(target, options);
    });

  command('demo', 'try it with a scripted model: no account, no tokens', 'demo')
    .option('--claude-bin <path>', 'the Claude Code executable')
    .action(async (options: { claudeBin?: string }) => {
      exitCode = await (await import('./demo.ts')).demo(options);
    });

  command('settings', 'list the settings, or get or set one', 'settings review 20')
    .argument('[name]')
    .argument('[value]')
    .option('--unset', 'go back to the default')
    .action(async (name: string | undefined, value: string | undefined, options: { unset?: boolean }) => {
      await (await import('./settings.ts')).settings(name, value, options);
    });

  command('wrap', 'run any command beside the pane', 'wrap -- aider')
    .argument('<command>')
    .argument('[arguments...]')
    .passThroughOptions()
    .action(async (name: string, rest: string[]) => {
      exitCode = await (await import('./wrap.ts')).wrap(name, rest);
    });

  try {
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : USAGE_ERROR;
    throw error;
  }
}
