import { type CommandLine, setOf } from '../argument-kinds.ts';

export const COMMAND_LINE: CommandLine = {
  subcommands: setOf('mcp extensions extension skills skill hooks hook gemma models'),
  notInteractive:
    /^(-[hvlp]|--(help|version|prompt|acp|experimental-acp|list-(extensions|models|sessions)|delete-session))(=.*)?$/s,
  connection: new Set(),
  needsValue: setOf(`
    -m --model -p --prompt -i --prompt-interactive --approval-mode --policy --admin-policy --allowed-mcp-server-names
    --allowed-tools -e --extensions --session-file --session-id --delete-session --include-directories -o
    --output-format --fake-responses --fake-responses-non-strict --record-responses`),
  mayTakeValue: setOf('-r --resume -w --worktree'),
};

/** What an option was given each time that it was named. Nothing after it is an empty text. */
export function valuesOf(args: readonly string[], ...spellings: string[]): string[] {
  return args.flatMap((arg, index) => {
    const [name = ''] = arg.split('=', 1);
    if (!spellings.includes(name)) return [];
    const next = args[index + 1] ?? '';
    return name === arg ? (next.startsWith('-') ? '' : next) : arg.slice(name.length + 1);
  });
}
