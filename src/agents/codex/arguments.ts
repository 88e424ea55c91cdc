import { classifyArguments, pickOptions, setOf } from '../argument-kinds.ts';

/** All but `resume` and `fork`, which open a conversation. */
const SUBCOMMANDS = setOf(`
  a agents app app-server apply archive cloud completion debug delete doctor e exec exec-server features help login
  logout mcp mcp-server migrate-nfs-db migrate-rollouts plugin queue remote-control review sandbox unarchive update`);

/** A remote conversation has no transcript here, and runs no hook of ours. */
const NOT_HOSTED = /^(-h|-V|--help|--version|--cloud|--remote(=.*)?)$/;

const OPTIONS = {
  needsValue: setOf(`
    -a --ask-for-approval --add-dir -C --cd -c --config --disable --enable --env -i --image --local-provider -m --model
    -p --profile --remote --remote-auth-token-env -s --sandbox`),
};

export function takesValue(option: string): boolean {
  return OPTIONS.needsValue.has(option);
}

export function isInteractive(args: readonly string[]): boolean {
  const { options, operands } = classifyArguments(args, OPTIONS);
  return !options.some((option) => NOT_HOSTED.test(option)) && !SUBCOMMANDS.has(operands[0] ?? '');
}

export function hasOption(args: readonly string[], option: string): boolean {
  return classifyArguments(args, OPTIONS).options.includes(option);
}

/** The session that a launch reopens, where the command line says which. */
export function resumedBy(args: readonly string[]): { id: string } | { directory: string } | undefined {
  const [command, id] = classifyArguments(args, OPTIONS).operands;
  if (command !== 'resume' && command !== 'fork') return undefined;
  if (hasOption(args, '--last')) return hasOption(args, '--all') ? undefined : { directory: process.cwd() };
  return id === undefined ? undefined : { id };
}

/** Those that may say how the model is reached. */
export function connectionArguments(args: readonly string[]): string[] {
  return pickOptions(args, OPTIONS, setOf('-c --config -p --profile --oss --local-provider'));
}
