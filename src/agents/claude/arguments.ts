const SUBCOMMANDS = new Set(
  `accept-program agents attach auth auto-mode config doctor gateway import install kill logs mcp migrate-installer
  plugin plugins purge remote-control respawn rm setup-token stop ultrareview update upgrade`.split(/\s+/),
);

/** Options after which no conversation runs in this terminal. */
const NOT_INTERACTIVE = new Set([
  '-p',
  '--print',
  '-h',
  '--help',
  '-v',
  '--version',
  '--bg',
  '--background',
  '--desktop',
]);

const NEEDS_VALUE = new Set(
  `--add-dir --agent --agents --allowedTools --allowed-tools --append-system-prompt --append-system-prompt-file
  --autocompact --betas --debug-file --disallowedTools --disallowed-tools --effort --environment --fallback-model --file
  --input-format --json-schema --max-budget-usd --max-turns --mcp-config --model -n --name --output-format
  --permission-mode --permission-prompts --plugin-dir --plugin-url --remote-control-session-name-prefix --session-id
  --setting-sources --settings --system-prompt --system-prompt-file --system-prompt-snapshot --tools`.split(/\s+/),
);

const MAY_TAKE_VALUE = new Set(
  '--cloud -d --debug --from-pr --prompt-suggestions --remote-control -r --resume --teleport -w --worktree'.split(' '),
);

export function takesValue(option: string): boolean {
  return NEEDS_VALUE.has(option);
}

/** Tells options from operands as Claude Code does, leaving out the options' values. */
function classify(args: readonly string[]): { options: string[]; operands: string[] } {
  const options: string[] = [];
  const operands: string[] = [];
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined && arg !== '--'; arg = rest.shift()) {
    if (!arg.startsWith('-')) {
      operands.push(arg);
      continue;
    }
    // Short switches may be joined, as in -cp.
    options.push(...(/^-[chpv]{2,}$/.test(arg) ? [...arg.slice(1)].map((letter) => `-${letter}`) : [arg]));
    if (NEEDS_VALUE.has(arg) || (MAY_TAKE_VALUE.has(arg) && !rest[0]?.startsWith('-'))) rest.shift();
  }
  return { options, operands };
}

export function isInteractive(args: readonly string[]): boolean {
  const { options, operands } = classify(args);
  return !options.some((option) => NOT_INTERACTIVE.has(option)) && !SUBCOMMANDS.has(operands[0] ?? '');
}

/** The flag, if any, under which Claude Code runs no hook. */
export function flagAgainstHooks(args: readonly string[]): string | undefined {
  return classify(args).options.find((option) => option === '--bare' || option === '--safe-mode');
}
