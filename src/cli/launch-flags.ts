import { AGENTS } from '../agents/registry.ts';
import { executableNames } from '../agents/settings.ts';
import { Failure } from '../platform/failure.ts';
import type { SettingName } from '../settings/definitions.ts';
import type { SettingFlags } from '../settings/read-settings.ts';

const VALUED_FLAGS = new Map<string, SettingName>([
  ...AGENTS.map(executableNames).map(({ flag, setting }) => [flag, setting] as const),
  ['--budget', 'budget'],
]);

export const LAUNCH_FLAGS: readonly string[] = [...VALUED_FLAGS.keys(), '--draft', '--no-rewrite', '--quiet'];

export interface LaunchFlags {
  settings: SettingFlags;
  intercepts: boolean;
  quiet: boolean;
  /** The rest, unchanged and in order. */
  agentArgs: string[];
}

/** Takes our few flags out of a command line that is otherwise the agent's. */
export function splitLaunchFlags(args: readonly string[], takesValue: (option: string) => boolean): LaunchFlags {
  const flags: LaunchFlags = { settings: {}, intercepts: true, quiet: false, agentArgs: [] };
  const rest = [...args];
  for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
    const [name = '', joined] = arg.split(/=(.*)/s);
    const setting = VALUED_FLAGS.get(name);
    if (setting) {
      flags.settings[setting] = joined ?? rest.shift();
      if (flags.settings[setting] === undefined) throw new Failure(`${name} needs a value.`, { exitCode: 2 });
    } else if (arg === '--draft') flags.settings.draft = 'on';
    else if (arg === '--no-rewrite') flags.intercepts = false;
    else if (arg === '--quiet') flags.quiet = true;
    else if (arg === '--') flags.agentArgs.push(arg, ...rest.splice(0));
    else flags.agentArgs.push(arg, ...rest.splice(0, takesValue(arg) ? 1 : 0));
  }
  return flags;
}
