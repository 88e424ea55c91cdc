import { type Command, Option } from 'commander';
import type { RecallOptions } from './recall.ts';
import type { SearchOptions } from './search.ts';
import type { TranscriptOptions } from './transcript.ts';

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

  command('recall', 'print the passages that match, with their turns', 'recall "connection refused" since:1w')
    .argument('[query...]')
    .option('--session <id>', "one conversation; by default, all of this project's")
    .option('--json', 'print an array of passages')
    .option('--limit <count>', 'the most passages to print', '10')
    .option('--mcp', 'serve recall and read_turns as MCP tools, on standard input and output')
    // Under which agent the server runs, so that it can tell whose each call is.
    .addOption(new Option('--agent <id>').hideHelp())
    .allowUnknownOption()
    .addHelpText('after', QUERY_HELP)
    .action(async (words: string[], options: RecallOptions) => {
      if (options.mcp) await (await import('./recall-server.ts')).recallServer(words, options);
      else await (await import('./recall.ts')).recall(words, options);
    });

  command('transcript', 'print a conversation, or some of its turns', 'transcript 9eb7 --turn 12-14')
    .argument('[file-or-id]', "a transcript or a session id; by default, this directory's latest session")
    .option('--turn <n[-m]>', 'one turn or a range, numbered as in a handoff')
    .option('--json', 'print the turns as JSON')
    .action(async (target: string | undefined, options: TranscriptOptions) => {
      await (await import('./transcript.ts')).transcript(target, options);
    });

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
