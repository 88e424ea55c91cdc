import { type CommandLine, classifyArguments, setOf } from '../argument-kinds.ts';

export const COMMAND_LINE: CommandLine = {
  subcommands: setOf(`
    accept-program agents attach auth auto-mode bridge config daemon doctor gateway import install kill logs mcp
    migrate-installer plugin plugins project purge rc remote remote-control respawn rm sandbox self-hosted-runner
    setup-token stop sync ultrareview update upgrade`),
  // Short ones may be joined, as in -cp.
  notInteractive: /^(-c?[hpv][chpv]*|--(print|help|version|bg|background|desktop))$/,
  connection: setOf('--settings --setting-sources --betas'),
  needsValue: setOf(`
    --add-dir --agent --agents --allowedTools --allowed-tools --append-system-prompt --append-system-prompt-file
    --autocompact --betas --debug-file --disallowedTools --disallowed-tools --effort --environment --fallback-model
    --file --input-format --json-schema --max-budget-usd --max-turns --mcp-config --model -n --name --output-format
    --permission-mode --permission-prompts --plugin-dir --plugin-url --remote-control-session-name-prefix --session-id
    --setting-sources --settings --system-prompt --system-prompt-file --system-prompt-snapshot --tools`),
  mayTakeValue: setOf(
    '--cloud -d --debug --from-pr --prompt-suggestions --remote-control -r --resume --teleport -w --worktree',
  ),
};

/** The flag, if any, under which Claude Code runs no hook. */
export function flagAgainstHooks(args: readonly string[]): string | undefined {
  return classifyArguments(args, COMMAND_LINE).options.find(
    (option) => option === '--bare' || option === '--safe-mode',
  );
}
