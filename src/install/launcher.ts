// Installed hooks run a shell file that finds the package. So their command outlasts an upgrade, and a removal.
import { join } from 'node:path';
import { HOOK_VARIABLES, type HookSpec } from '../agents/hooks/hook-protocol.ts';
import { INSTALLED_SERVER_NAME, type ServerCommand } from '../agents/recall-tools.ts';
import { neededVariables } from '../agents/settings.ts';
import { DEFAULT_STATE_DIRECTORY, directories, STATE_VARIABLE } from '../platform/directories.ts';
import { installedPath } from '../platform/installation.ts';
import { replaceFile } from '../store/files.ts';
import { shellWord } from '../text/shell-word.ts';

const FORMAT_VERSION = 1;
export const LAUNCHER_NAME = 'handoff-tui-hook.sh';
export const LAUNCHER = join(directories.data, LAUNCHER_NAME);

export const SERVER_LAUNCHER = join(directories.data, INSTALLED_SERVER_NAME);

export function installedHookCommand(agentId: string, { onlyWhenDue, variant }: HookSpec): string {
  const run = '[ -f "$0" ] || exec cat >/dev/null; . "$0"';
  return `sh -c ${shellWord(run)} ${shellWord(LAUNCHER)} ${agentId}${variant ? `/${variant}` : ''} ${onlyWhenDue ? 'when-due' : 'always'}`;
}

export function writeLauncher(): void {
  replaceFile(
    LAUNCHER,
    `# Written by "handoff-tui hooks install". Format ${FORMAT_VERSION}.
run() {
  node=${shellWord(process.execPath)}
  hook=${shellWord(installedPath('hook.cjs'))}
  if [ -x "$node" ] && [ -f "$hook" ]; then exec "$node" "$hook" "$1"; fi
  if command -v handoff-tui >/dev/null; then handoff-tui hooks run "$1" 2>/dev/null; exit 0; fi
  exec cat >/dev/null
}
[ "$2" = when-due ] && [ ! -e "$${HOOK_VARIABLES.due}" ] || run "$1"
state=${shellWord(DEFAULT_STATE_DIRECTORY)}
[ -z "$${STATE_VARIABLE}" ] || state=$${STATE_VARIABLE}/handoff-tui
for due in "$state"/due/*; do
  [ -e "$due" ] || exec cat >/dev/null
  : "\${input:=$(cat)}"
  case $input in *"\${due##*/}"*) printf %s "$input" | run "$1"; break ;; esac
done
exit 0
`,
  );
}

export function installedServer(agentId: string): ServerCommand {
  return { command: 'sh', args: [SERVER_LAUNCHER, agentId], variables: neededVariables() };
}

export function writeServerLauncher(): void {
  replaceFile(
    SERVER_LAUNCHER,
    `# Written by "handoff-tui hooks install". Format ${FORMAT_VERSION}.
node=${shellWord(process.execPath)}
bin=${shellWord(installedPath('bin.cjs'))}
if [ -x "$node" ] && [ -f "$bin" ]; then exec "$node" "$bin" recall --mcp --agent "$1"; fi
exec handoff-tui recall --mcp --agent "$1"
`,
  );
}
