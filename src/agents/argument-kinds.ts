export interface OptionTable {
  needsValue: ReadonlySet<string>;
  mayTakeValue?: ReadonlySet<string>;
}

export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Tells options from operands as the agent does, leaving out the options' values. */
export function classifyArguments(
  args: readonly string[],
  { needsValue, mayTakeValue }: OptionTable,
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

/** The wanted options, with their values, as they were given. */
export function pickOptions(
  args: readonly string[],
  { needsValue }: OptionTable,
  wanted: ReadonlySet<string>,
): string[] {
  const picked: string[] = [];
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined && arg !== '--'; arg = rest.shift()) {
    const value = needsValue.has(arg) ? rest.splice(0, 1) : [];
    if (wanted.has(arg.split('=', 1)[0] ?? '')) picked.push(arg, ...value);
  }
  return picked;
}
