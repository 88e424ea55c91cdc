import { type CommandLine, classifyArguments, setOf } from '../argument-kinds.ts';

/** The subcommands that open a conversation. */
export const REOPENING = setOf('resume fork');

export const COMMAND_LINE: CommandLine = {
  subcommands: setOf(`
    a agents app app-server apply archive cloud completion debug delete doctor e exec exec-server features help login
    logout mcp mcp-server migrate-nfs-db migrate-rollouts plugin queue remote-control review sandbox unarchive update`),
  // A remote conversation has no transcript here, and runs no hook of ours.
  notInteractive: /^(-h|-V|--help|--version|--cloud|--remote(=.*)?)$/,
  connection: setOf('-c --config -p --profile --oss --local-provider'),
  needsValue: setOf(`
    -a --ask-for-approval --add-dir -C --cd -c --config --disable --enable --env -i --image --local-provider -m --model
    -p --profile --remote --remote-auth-token-env -s --sandbox`),
};

export function hasOption(args: readonly string[], option: string): boolean {
  return classifyArguments(args, COMMAND_LINE).options.includes(option);
}

/** The session that a launch reopens, where the command line says which. */
export function resumedBy(args: readonly string[]): { id: string } | { directory: string } | undefined {
  const [command, id] = classifyArguments(args, COMMAND_LINE).operands;
  if (!REOPENING.has(command ?? '')) return undefined;
  if (hasOption(args, '--last')) return hasOption(args, '--all') ? undefined : { directory: process.cwd() };
  return id === undefined ? undefined : { id };
}
