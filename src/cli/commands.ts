import { Argument, Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { AGENTS, anyAgent, DEFAULT_AGENT } from '../agents/registry.ts';
import { executableNames } from '../agents/settings.ts';
import { withControlsEscaped } from '../text/plain-text.ts';
import type { BuildOptions } from './build.ts';
import type { LimitOptions } from './codex-limits.ts';
import { SHELLS, type Shell } from './command-names.ts';
import type { DemoOptions } from './demo/demo.ts';
import type { ExportOptions } from './export.ts';
import type { HooksOptions } from './hooks.ts';
import { addMemoryCommands } from './memory-commands.ts';
import { print } from './output.ts';
import type { PickupOptions } from './pickup.ts';
import type { RedactOptions } from './redact.ts';
import { addSearchCommands } from './search-commands.ts';

const USAGE_ERROR = 2;

const EXECUTABLE_FLAGS = AGENTS.map(
  (agent) => `${`${executableNames(agent).flag} PATH`.padEnd(19)} the ${agent.name} executable`,
);

const LAUNCH_HELP = `
With no command, or with ${anyAgent(({ id }) => `"${id}"`)}, runs that agent beside the Handoff pane.
Arguments go to it unchanged, but for:
  --no-rewrite        leave /compact alone
  ${EXECUTABLE_FLAGS.join('\n  ')}
  --budget CHARS      the size of a handoff
  --draft             ask the agent's model for the brief at every review
  --quiet             with the pane hidden, show warnings only

Examples:
  handoff-tui --continue       resume the last conversation here
  handoff-tui codex            run Codex
  handoff-tui claude --help    Claude Code's own help`;

const exampleOf = (args: string): string => `\nExample:\n  handoff-tui ${args}`;

/** Each command is loaded only when it runs. One that ends with a code of its own sets `process.exitCode`. */
export async function runCommand(args: readonly string[]): Promise<number> {
  const program = new Command('handoff-tui')
    .description(manifest.description)
    .usage("[claude's arguments] | <command>")
    .version(manifest.version, '--version', 'print the version')
    .helpCommand(false)
    .enablePositionalOptions()
    .addHelpText('after', LAUNCH_HELP)
    .configureOutput({ writeErr: (text) => process.stderr.write(withControlsEscaped(text)) })
    .exitOverride();
  const command = (name: string, description: string, example: string): Command =>
    program.command(name).description(description).addHelpText('after', exampleOf(example));

  command('build', 'print the handoff of a session', 'build session.jsonl --budget 6000')
    .argument('[file-or-id]', "a transcript or a session id; by default, this directory's latest session")
    .option('--budget <chars>', 'the size of the handoff')
    .option('--json', 'print the text and its items as JSON')
    .option('--draft', "ask the session's own model for the brief")
    .action(async (target: string | undefined, options: BuildOptions) => {
      await (await import('./build.ts')).build(target, options);
    });

  addSearchCommands(command);

  command('export', 'write a portable bundle, and copy it', 'export --slug coupons --to "a web chat"')
    .argument('[file-or-id]', "a transcript or a session id; by default, this directory's latest session")
    .option('--slug <words>', "for the bundle's name")
    .option('--out <dir>', "the bundle's own folder")
    .option('--to <who>', 'the receiver: any name, "a web chat", "a cold start" or "here"')
    .option('--budget <chars>', 'the size of the handoff, without its diff')
    .option('--draft', "ask the session's own model for the brief")
    .option(
      '--include <path>',
      'carry a file that is held back for a secret; repeatable',
      (path: string, paths: string[] = []) => [...paths, path],
    )
    .option('--bonfire', "post this project's exports to Bonfire, from now on")
    .option('--no-bonfire', 'do not, from now on')
    .action(async (target: string | undefined, options: ExportOptions) => {
      await (await import('./export.ts')).exportSession(target, options);
    });

  command('pickup', 'continue from a bundle', 'pickup coupons --apply -- --model opus')
    .argument('[bundle]', 'a slug, a folder, a Markdown file, or - for standard input; by default, the clipboard')
    .argument('[arguments...]', 'for the agent, after --')
    .option('--apply', 'apply its patch to this working tree, wholly or not at all')
    .option('--print', 'print the handoff instead of starting an agent, as it does with no terminal')
    .option('--agent <id>', anyAgent(), DEFAULT_AGENT.id)
    .action(async (given: string | undefined, rest: string[], options: PickupOptions) => {
      process.exitCode = await (await import('./pickup.ts')).pickup(given, rest, options);
    });

  addMemoryCommands(command('memory', 'what sessions leave for each other', 'memory session-start'));

  const demo = command('demo', 'try it with a scripted model: no account, no tokens', 'demo')
    .option('--agent <id>', anyAgent(), DEFAULT_AGENT.id)
    .action(async (options: DemoOptions) => {
      process.exitCode = await (await import('./demo/demo.ts')).demo(options);
    });

  for (const agent of AGENTS) demo.option(`${executableNames(agent).flag} <path>`, `the ${agent.name} executable`);

  const hooks = command('hooks', 'hand off in plain agents too', 'hooks install --dry-run');
  const HOOK_ACTIONS = {
    install: "add our hooks to the agents' own settings",
    uninstall: 'take them out again',
    status: 'say whether they are installed and trusted',
  } as const;
  for (const action of ['install', 'uninstall', 'status'] as const) {
    const subcommand = hooks
      .command(action)
      .description(HOOK_ACTIONS[action])
      .addHelpText('after', exampleOf(`hooks ${action} --agent codex`))
      .option('--agent <id>', `${anyAgent()}; by default, all that are installed`)
      .action(async (options: HooksOptions) => (await import('./hooks.ts'))[action](options));
    if (action !== 'status') subcommand.option('--dry-run', 'say what would change, and change nothing');
  }
  hooks
    .command('run <agent>', { hidden: true })
    .action(async (agent: string) => void (await (await import('./hooks.ts')).run(agent)));

  command('check', 'say what works here, and how to mend what does not', 'check').action(async () => {
    process.exitCode = await (await import('./check.ts')).check();
  });

  command('codex-limits', 'set when Codex compacts by itself', 'codex-limits --percent 70 --dry-run')
    .option('--catalog [file]', "the catalog of models to edit; by default, the one in Codex's config, if any")
    .option('--percent <share>', 'how much of the usable window to fill', '75')
    .option('--reserve <tokens>', 'added to the limit, as room for a reply', '34000')
    .option('--dry-run', 'say what would change, and change nothing')
    .action(async (options: LimitOptions) => (await import('./codex-limits.ts')).codexLimits(options));

  command('settings', 'list the settings, or get or set one', 'settings review 20')
    .argument('[name]')
    .argument('[value]')
    .option('--unset', 'go back to the default')
    .action(async (name: string | undefined, value: string | undefined, options: { unset?: boolean }) => {
      (await import('./settings.ts')).settings(name, value, options);
    });

  command('redact', 'redact anew all that is stored', 'redact --mask < value.txt')
    .option('--mask', 'first mask the values on standard input, one a line, from now on')
    .option('--unmask', 'stop masking the values on standard input')
    .action(async (options: RedactOptions) => {
      process.exitCode = await (await import('./redact.ts')).redactCommand(options);
    });

  command('completion', 'print a script that completes these commands', 'completion bash >> ~/.bashrc')
    .addArgument(new Argument('<shell>').choices(SHELLS))
    .action(async (shell: Shell) => print((await import('./completion.ts')).completionScript(program, shell)));

  command('wrap', 'run any command beside the pane', 'wrap -- aider')
    .argument('<command>')
    .argument('[arguments...]')
    .passThroughOptions()
    .action(async (name: string, rest: string[]) => {
      process.exitCode = await (await import('./wrap.ts')).wrap(name, rest);
    });

  try {
    await program.parseAsync(args, { from: 'user' });
    return Number(process.exitCode ?? 0);
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : USAGE_ERROR;
    throw error;
  }
}
