import { parse as parseToml } from '@decimalturn/toml-patch';
import type { Finding, HookSetup } from '../agents/agent.ts';
import { orUndefined } from '../platform/failure.ts';
import { objectIn } from '../platform/json.ts';
import { UserFile } from '../store/user-file.ts';
import { parseUserJson } from '../text/json-text.ts';
import { entriesIn, isOurs } from './hook-entries.ts';

/** By what their hook commands, or their plugins' names, hold. */
const REPLACED_TOOLS: Record<string, RegExp> = {
  'claude-code-context-handoff': /context-handoff|pre-compact-handoff|session-(restore|end-handoff)/,
  'codex-context-handover': /(codex|context)[-_]handover/,
  'claude-session-handoff': /session-handoff|handoff_cli/,
  'the ZAO /handoff bundle': /\.zao[\\/].{0,100}handoff|skills[\\/]handoff[\\/]/,
};

/** The commands of the hooks that are not ours, and the names of the plugins that are on. */
function othersIn(path: string): string[] {
  const { text = '' } = new UserFile(path);
  const { hooks, enabledPlugins } = path.endsWith('.toml') ? parseToml(text) : parseUserJson(text, path);
  const events = Object.entries(objectIn(hooks)).filter((event): event is [string, unknown[]] =>
    Array.isArray(event[1]),
  );
  const entries = entriesIn(Object.fromEntries(events)).filter((entry) => !isOurs(entry));
  const plugins = Object.entries(objectIn(enabledPlugins)).flatMap(([name, isOn]) => (isOn ? name : []));
  return [...entries.map(({ command }) => command), ...plugins];
}

/** The tools that we replace whose hooks a session in this directory would run. A file that does not parse has none. */
export function replacedToolFindings({ hookFile, otherHookFiles }: HookSetup): Finding[] {
  return [...new Set([hookFile, ...otherHookFiles(process.cwd())])].flatMap((path) => {
    const others = orUndefined(() => othersIn(path)) ?? [];
    return Object.entries(REPLACED_TOOLS)
      .filter(([, sign]) => others.some((other) => sign.test(other)))
      .map(([tool]) => ({
        subject: 'overlap',
        text: `${tool} is installed, and handoff-tui does its job`,
        fix: `Remove its hooks from ${path}, or the agent gets two handoffs.`,
      }));
  });
}
