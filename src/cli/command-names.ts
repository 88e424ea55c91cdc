/** None of these is a subcommand of Claude Code's, so `alias claude=handoff-tui` works. */
export const COMMAND_NAMES = [
  'build',
  'check',
  'codex-limits',
  'completion',
  'demo',
  'export',
  'hooks',
  'memory',
  'pickup',
  'recall',
  'redact',
  'search',
  'sessions',
  'settings',
  'transcript',
  'wrap',
] as const;

/** Those that `completion` has a script for. */
export const SHELLS = ['bash', 'zsh', 'fish'] as const;
export type Shell = (typeof SHELLS)[number];

export function isOurCommand(args: readonly string[]): boolean {
  const [first = ''] = args;
  return [...COMMAND_NAMES, '--help', '-h', '--version'].includes(first);
}
