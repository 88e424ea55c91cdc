import type { HookDialect } from '../hooks/hook-event.ts';
import { formatAnswer, parsePayload } from '../hooks/hook-json.ts';
import type { HookSpec } from '../hooks/hook-protocol.ts';

/** Past this, Claude Code gives the model a 2 KB preview of a hook's context instead of the text. */
const ALLOWANCE = 10_000;
const COPIES = 6;
const PLUGIN_NAME = 'handoff';

export const claudeDialect: HookDialect = {
  allowance: ALLOWANCE,
  sizeOf: ({ length }) => length,
  // One hook is spare, because parts lose room to their labels and end at line breaks.
  capacity: (COPIES - 1) * ALLOWANCE,
  summaryComesFirst: false,
  parse: parsePayload,
  format: formatAnswer,
  // Without the plugin's name it is a command of the user's own.
  ourCommand: (name) => (['handoff', 'pickup'] as const).find((command) => name === `${PLUGIN_NAME}:${command}`),
};

const fields = { timeout: 60 };

const COMMON_HOOKS: HookSpec[] = [
  { event: 'SessionStart', matcher: 'startup|resume|fork', fields },
  { event: 'SessionStart', matcher: 'clear', copies: COPIES, fields },
  { event: 'SessionStart', matcher: 'compact', copies: COPIES, onlyWhenDue: true, fields },
  { event: 'UserPromptSubmit', copies: COPIES, onlyWhenDue: true, fields },
];

export const LAUNCH_HOOKS: HookSpec[] = [
  ...COMMON_HOOKS,
  // An automatic compaction may wait here for a review.
  { event: 'PreCompact', fields: { timeout: 600 } },
  { event: 'PostCompact', matcher: 'auto', fields },
  { event: 'UserPromptExpansion', matcher: `^${PLUGIN_NAME}:.*`, fields },
  { event: 'Stop', fields: { ...fields, async: true } },
];

export const INSTALLED_HOOKS: HookSpec[] = [
  ...COMMON_HOOKS,
  { event: 'PreCompact', fields },
  { event: 'PostCompact', fields },
  { event: 'SessionEnd', fields: { timeout: 3 } },
];
