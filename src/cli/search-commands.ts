import type { Command } from 'commander';
import type { SearchOptions } from './search.ts';

const QUERY_HELP = `
Every word must match, in any order, as the start of a word or with a typo. "Quotes" ask for exactly that.
Filters: agent:codex  project:shop  project:.  branch:fix  since:3d  before:2026-03-01  kind:bundle  session:ID`;

interface SessionsOptions {
  forget?: string;
  exclude?: string;
  include?: string;
}

export function addSearchCommands(command: (name: string, description: string, example: string) => Command): void {
  command('search', 'find past sessions, handoffs and memories', 'search "rounding error" agent:codex --json')
    .argument('[query...]')
    .option('--json', 'print an array of matches')
    .option('--limit <count>', 'the most matches to print', '20')
    // A query may well start with a hyphen, as a flag that was once used does.
    .allowUnknownOption()
    .addHelpText('after', QUERY_HELP)
    .action(async (words: string[], options: SearchOptions) => (await import('./search.ts')).search(words, options));

  command('sessions', 'pick a past session, and continue from it', 'sessions cart rounding')
    .argument('[query...]')
    .option('--forget <id>', 'remove a session from all that we store, for good')
    .option('--exclude <directory>', 'keep and search nothing of a project')
    .option('--include <directory>', 'undo --exclude')
    .allowUnknownOption()
    .addHelpText('after', QUERY_HELP)
    .action(async (words: string[], options: SessionsOptions) => {
      for (const action of ['forget', 'exclude', 'include'] as const) {
        const subject = options[action];
        if (subject !== undefined) return (await import('./sessions-exclusions.ts'))[action](subject);
      }
      process.exitCode = await (await import('./sessions.ts')).sessions(words);
    });
}
