import type { HookDialect } from '../hooks/hook-event.ts';
import { formatAnswer, parsePayload } from '../hooks/hook-json.ts';
import type { HookSpec } from '../hooks/hook-protocol.ts';
import { readState } from './state-file.ts';

/** Past this, Claude Code gives the model a 2 KB preview of a hook's context instead of the text. */
const ALLOWANCE = 10_000;
const COPIES = 6;
export const PLUGIN_NAME = 'handoff';
/** For when the user has a plugin of that name, which ours would displace. */
export const SPARE_PLUGIN_NAME = 'handoff-tui';

export const claudeDialect: HookDialect = {
  allowance: ALLOWANCE,
  sizeOf: ({ length }) => length,
  // One hook is spare, because parts lose room to their labels and end at line breaks.
  capacity: (COPIES - 1) * ALLOWANCE,
  summaryComesFirst: false,
  parse(input) {
    const event = parsePayload(input);
    const isManual = (event?.name === 'compacting' || event?.name === 'compacted') && event.trigger === 'manual';
    // /rewind summarises a part of the conversation from within its dialog, and its hooks say nothing of that.
    return isManual && readState(process.env.CLAUDE_PID)?.waitingFor === 'dialog open' ? undefined : event;
  },
  format: formatAnswer,
  // Without the plugin's name it is a command of the user's own.
  ourCommand: (name) =>
    (['handoff', 'pickup'] as const).find((command) =>
      [PLUGIN_NAME, SPARE_PLUGIN_NAME].some((plugin) => name === `${plugin}:${command}`),
    ),
};

const fields = { timeout: 60 };

const COMMON_HOOKS: HookSpec[] = [
  { event: 'SessionStart', matcher: 'startup|resume|fork', fields },
  { event: 'SessionStart', matcher: 'clear', copies: COPIES, fields },
  { event: 'SessionStart', matcher: 'compact', copies: COPIES, onlyWhenDue: true, fields },
  { event: 'UserPromptSubmit', copies: COPIES, onlyWhenDue: true, fields },
];

export const launchHooks = (pluginName: string): HookSpec[] => [
  ...COMMON_HOOKS,
  // An automatic compaction may wait here for a review.
  { event: 'PreCompact', fields: { timeout: 600 } },
  { event: 'PostCompact', matcher: 'auto', fields },
  { event: 'UserPromptExpansion', matcher: `^${pluginName}:.*`, fields },
  { event: 'Stop', fields: { ...fields, async: true } },
];

export const INSTALLED_HOOKS: HookSpec[] = [
  ...COMMON_HOOKS,
  { event: 'PreCompact', fields },
  { event: 'PostCompact', fields },
  { event: 'SessionEnd', fields: { timeout: 3 } },
];
