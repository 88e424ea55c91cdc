import { parseKeyName } from '../text/key-name.ts';
import { defaultAgentId, parseAgentId } from './agent-id.ts';
import { absolutePath, type Format, FRACTION, oneOf, PATTERNS, path, wholeNumber } from './formats.ts';
import { DEFAULT_ADDED_BUDGET, DEFAULT_HANDOFF_OPTIONS } from './handoff-options.ts';

export interface Definition extends Format<string | number> {
  /** The first that is set wins. By default there is one, made of the setting's name. */
  variables?: string[];
  fallback: string;
  description: string;
}

type Own = typeof OWN_DEFINITIONS;
/** There is an executable for each agent. */
type NamedSettings = { [Name in keyof Own]: NonNullable<ReturnType<Own[Name]['parse']>> } & Record<
  `${string}Bin`,
  string
>;
export type SettingName = keyof NamedSettings;
/** `addedBudget` is for a handoff that adds to a summary, or is background: the budget if that is set, and otherwise less. */
export type Settings = NamedSettings & { addedBudget: number };

export const MIN_PANE_WIDTH = 24;
export const MAX_PANE_WIDTH = 120;
const SECONDS_IN_A_DAY = 86_400;

export function variablesOf(name: string, { variables }: Pick<Definition, 'variables'> = {}): string[] {
  return variables ?? [`HANDOFF_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`];
}

export const OWN_DEFINITIONS = {
  review: {
    expected: 'always, never or a number of seconds',
    parse: (text) => oneOf('always', 'never').parse(text) ?? wholeNumber(0, SECONDS_IN_A_DAY).parse(text),
    fallback: 'always',
    description: 'Whether /compact waits for a review. After that many seconds without a key, it hands off.',
  },
  route: {
    ...oneOf('auto', 'clear'),
    fallback: 'auto',
    description: 'How a handoff is delivered: in place where possible, or always by clearing.',
  },
  draft: {
    ...oneOf('auto', 'on', 'off'),
    fallback: 'auto',
    description:
      "When the agent's model is asked for the brief: in place of its summariser, at every review, or never.",
  },
  onAuto: {
    ...oneOf('add', 'replace', 'review', 'off'),
    fallback: 'add',
    description:
      "At an automatic compaction: add the handoff to the agent's summary, use it alone, ask, or do nothing.",
  },
  onClear: {
    ...oneOf('restore', 'off'),
    fallback: 'restore',
    description: 'Whether the conversation after your own /clear gets the handoff of the one before, as background.',
  },
  latestMaxAge: {
    ...wholeNumber(0, 365 * SECONDS_IN_A_DAY),
    variables: ['HANDOFF_LATEST_MAX_AGE_SEC'],
    fallback: '900',
    description: 'With installed hooks alone: how many seconds after its last use a cleared session is still restored.',
  },
  budget: {
    ...wholeNumber(1000, 1_000_000),
    fallback: String(DEFAULT_HANDOFF_OPTIONS.budget),
    description: `The most characters in a handoff. Unless it is set, one that adds to a summary or follows /clear has ${DEFAULT_ADDED_BUDGET}.`,
  },
  maxUserMessages: {
    ...wholeNumber(0, 10_000),
    fallback: String(DEFAULT_HANDOFF_OPTIONS.maxUserMessages),
    description: 'How many of your recent messages may be kept in full.',
  },
  maxAssistantChars: {
    ...wholeNumber(0, 100_000),
    fallback: String(DEFAULT_HANDOFF_OPTIONS.maxAssistantChars),
    description: "The most that is kept of one of the agent's replies; three times that for the last.",
  },
  dedupThreshold: {
    ...FRACTION,
    fallback: String(DEFAULT_HANDOFF_OPTIONS.dedupThreshold),
    description: 'The similarity above which two messages are merged.',
  },
  tailBytes: {
    ...wholeNumber(0, Number.MAX_SAFE_INTEGER),
    variables: ['HANDOFF_TAIL_BYTES', 'CODEX_HANDOVER_TAIL_BYTES'],
    fallback: '0',
    description: "Unless 0, only this many bytes are read from a Codex rollout's end.",
  },
  headLines: {
    ...wholeNumber(0, Number.MAX_SAFE_INTEGER),
    variables: ['HANDOFF_HEAD_LINES', 'CODEX_HANDOVER_HEAD_LINES'],
    fallback: '0',
    description: "Unless 0, only this many lines are read from a Codex rollout's start.",
  },
  hotkey: {
    expected: 'a key such as ctrl+q, alt+h or f6',
    parse: parseKeyName,
    fallback: 'ctrl+\\',
    description: 'The one key that is ours: it moves the focus between the agent and the pane.',
  },
  paneWidth: {
    ...wholeNumber(MIN_PANE_WIDTH, MAX_PANE_WIDTH),
    fallback: '40',
    description: "The pane's width, in columns.",
  },
  statusLine: {
    ...oneOf('on', 'off'),
    fallback: 'off',
    description: 'Whether one line of status stays under the agent while the pane is hidden.',
  },
  recall: {
    ...oneOf('on', 'off'),
    fallback: 'on',
    description: 'Whether the agent has the tools that look up what a handoff left out.',
  },
  root: {
    ...absolutePath('a directory'),
    fallback: '~/.agents/handoff',
    description: 'Where handoffs are kept as Markdown, for people and other tools.',
  },
  memory: {
    ...oneOf('on', 'off'),
    fallback: 'on',
    description: 'Whether a session starts with what the last one knew, and leaves its own state when it ends.',
  },
  agentId: {
    expected: 'a name of letters, digits, spaces and hyphens that can be a file name on any system',
    parse: parseAgentId,
    fallback: defaultAgentId(),
    description: 'The name under which this machine writes to the memory store.',
  },
  episodicDir: {
    ...path('a directory'),
    fallback: 'Episodic',
    description: 'Where older archives are kept, by week. A relative path starts at the root.',
  },
  lessonsFile: {
    ...path('auto or a file'),
    fallback: 'auto',
    description: "Where accepted lessons go: the project's MEMORY.md in the store, or a path from the project's top.",
  },
  privateBudget: {
    ...wholeNumber(100, 100_000),
    fallback: '1500',
    description: 'The size of the private shard, in characters.',
  },
  sharedBudget: {
    ...wholeNumber(100, 100_000),
    fallback: '1000',
    description: 'The size of all shared shards together, in characters.',
  },
  staleDays: {
    ...wholeNumber(0, 100_000),
    fallback: '14',
    description: 'The age at which a shard is marked as stale.',
  },
  bundleDir: {
    ...path('auto or a directory'),
    fallback: 'auto',
    description: "Where bundles go: under the root, or a path from the repository's top, such as research/events.",
  },
  emailAllowList: {
    expected: 'addresses or domains, parted by commas',
    parse: (text) => (text === 'none' || text.includes('.') ? text : undefined),
    fallback: 'none',
    description: 'E-mail addresses and domains that a bundle may show, besides your own in git.',
  },
  redactPatterns: {
    ...PATTERNS,
    fallback: 'none',
    description:
      'Regular expressions for secrets of your own, which are masked too: a list in the file, or one a line.',
  },
  redactExceptions: {
    ...PATTERNS,
    fallback: 'none',
    description: 'Regular expressions for text that is no secret, and is left as it is.',
  },
  codexHandoverDir: {
    ...absolutePath('auto or a directory', 'auto'),
    variables: ['HANDOFF_CODEX_HANDOVER_DIR', 'CODEX_HANDOVER_DIR'],
    fallback: 'auto',
    description: "Where Codex's rolling handoffs go, if not under the root.",
  },
  debugLog: {
    ...absolutePath('off or a file', 'off'),
    fallback: 'off',
    description: 'Where to log what the wrapper hears and does, for a bug report. It holds no conversation.',
  },
} satisfies Record<string, Definition>;
