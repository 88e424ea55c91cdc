import { classifyArguments, pickOptions, setOf } from '../argument-kinds.ts';

const SUBCOMMANDS = setOf(`
  accept-program agents attach auth auto-mode config doctor gateway import install kill logs mcp migrate-installer
  plugin plugins purge remote-control respawn rm setup-token stop ultrareview update upgrade`);

/** Options after which no conversation runs in this terminal. Short ones may be joined, as in -cp. */
const NOT_INTERACTIVE = /^(-c?[hpv][chpv]*|--(print|help|version|bg|background|desktop))$/;

const OPTIONS = {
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

export function takesValue(option: string): boolean {
  return OPTIONS.needsValue.has(option);
}

export function isInteractive(args: readonly string[]): boolean {
  const { options, operands } = classifyArguments(args, OPTIONS);
  return !options.some((option) => NOT_INTERACTIVE.test(option)) && !SUBCOMMANDS.has(operands[0] ?? '');
}

/** The flag, if any, under which Claude Code runs no hook. */
export function flagAgainstHooks(args: readonly string[]): string | undefined {
  return classifyArguments(args, OPTIONS).options.find((option) => option === '--bare' || option === '--safe-mode');
}

/** Those that may say how the model is reached. */
export function connectionArguments(args: readonly string[]): string[] {
  return pickOptions(args, OPTIONS, setOf('--settings --setting-sources --betas'));
}
