/** What we must know of an agent's arguments. */
export interface CommandLine {
  /** Those that open no conversation. */
  subcommands: ReadonlySet<string>;
  /** The options after which there is no conversation for us to watch. */
  notInteractive: RegExp;
  /** The options that may say how the model is reached. */
  connection: ReadonlySet<string>;
  needsValue: ReadonlySet<string>;
  mayTakeValue?: ReadonlySet<string>;
}

export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Tells options from operands as the agent does, leaving out the options' values. */
export function classifyArguments(
  args: readonly string[],
  { needsValue, mayTakeValue }: CommandLine,
): { options: string[]; operands: string[] } {
  const options: string[] = [];
  const operands: string[] = [];
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined && arg !== '--'; arg = rest.shift()) {
    (arg.startsWith('-') ? options : operands).push(arg);
    if (needsValue.has(arg) || (mayTakeValue?.has(arg) && !rest[0]?.startsWith('-'))) rest.shift();
  }
  return { options, operands };
}

export function isInteractive(args: readonly string[], commandLine: CommandLine): boolean {
  const { subcommands, notInteractive } = commandLine;
  const { options, operands } = classifyArguments(args, commandLine);
  return !options.some((option) => notInteractive.test(option)) && !subcommands.has(operands[0] ?? '');
}

/** The connection's options, with their values, as they were given. */
export function connectionArguments(args: readonly string[], { needsValue, connection }: CommandLine): string[] {
  const picked: string[] = [];
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined && arg !== '--'; arg = rest.shift()) {
    const value = needsValue.has(arg) ? rest.splice(0, 1) : [];
    if (connection.has(arg.split('=', 1)[0] ?? '')) picked.push(arg, ...value);
  }
  return picked;
}
