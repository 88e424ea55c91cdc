import { type CommandLine, classifyArguments, isInteractive, setOf } from '../argument-kinds.ts';

export const COMMAND_LINE: CommandLine = {
  subcommands: setOf('auth config install list mcp remove uninstall update'),
  notInteractive: /^(?:-[hpv]|--(?:print|help|version|export|list-models))$/,
  connection: setOf('--agent-dir --api-key --offline'),
  needsValue: setOf(`
    --agent-dir --api-key --append-system-prompt --exclude-tools -xt --export --extension -e --fork --mode --model
    --models --name -n --prompt-template --provider --session --session-dir --session-id --skill --system-prompt --theme
    --thinking --tools -t --tui-mode --use-theme`),
};

export function opensConversation(args: readonly string[]): boolean {
  const isForProgram = args.some((arg, index) => args[index - 1] === '--mode' && arg !== 'text');
  return !isForProgram && isInteractive(args, COMMAND_LINE);
}

export function keepsNoSession(args: readonly string[]): boolean {
  return classifyArguments(args, COMMAND_LINE).options.includes('--no-session');
}
