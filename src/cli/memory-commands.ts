import { type Command, Option } from 'commander';
import type { ArchiveOptions, StoreOptions, WriteOptions } from './memory.ts';

/** Each subcommand is loaded only when it runs. */
export function addMemoryCommands(memory: Command): void {
  const command = (name: string, description: string, example: string): Command =>
    memory
      .command(name)
      .description(description)
      .option('--root <dir>', "the store's folder")
      .option('--agent <id>', 'the agent id')
      .option('--episodic-dir <dir>', 'where older archives are kept')
      .addHelpText('after', `\nExample:\n  handoff-tui memory ${name} ${example}`.trimEnd());
  memory.helpCommand(false);

  command('write', "replace this agent's private or shared shard", '--kind active --body-file state.md')
    .addOption(new Option('--kind <kind>', 'which shard').choices(['active', 'shared']).makeOptionMandatory())
    .requiredOption('--body-file <file>', 'the text, or - for standard input')
    .option('--end-session', "as a session's last word: keep to the budget, archive at once, and add to Shared")
    .action(async (options: WriteOptions) => (await import('./memory.ts')).write(options));

  command('archive', 'add to the archive, once for each session id', '--session-id 0412 --slug login --body-file -')
    .requiredOption('--session-id <id>', 'the first write for an id wins')
    .requiredOption('--slug <topic>', "a few words for the file's name")
    .requiredOption('--body-file <file>', 'the text, or - for standard input')
    .action(async (options: ArchiveOptions) => (await import('./memory.ts')).archive(options));

  command('session-start', 'print what a new session in this directory starts with', '--stale-days 7')
    .option('--stale-days <days>', 'the age at which a shard is marked')
    .action(async (options: StoreOptions) => (await import('./memory.ts')).sessionStart(options));

  command('consolidate', 'move all but the newest five archives to the episodic folder', '').action(
    async (options: StoreOptions) => (await import('./memory.ts')).consolidateNow(options),
  );

  command('sync', 'exchange changes with a git remote', '--remote git@example.com:me/memory.git')
    .option('--remote <url>', 'needed the first time only')
    .action(async (options: StoreOptions & { remote?: string }) => (await import('./memory.ts')).syncNow(options));

  command('import-notes', "convert claude-session-handoff's Apple Notes", '~/Desktop/exported-notes')
    .argument('[paths...]', 'exported HTML files, or folders of them; by default, Notes itself (macOS)')
    .option('--folder <name>', 'the folder in Notes')
    .action(async (paths: string[], options: StoreOptions & { folder?: string }) => {
      await (await import('./memory.ts')).importOldNotes(paths, options);
    });
}
