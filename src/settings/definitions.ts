import { resolve } from 'node:path';
import { withHome } from '../platform/with-home.ts';
import { parseKeyName } from '../text/key-name.ts';
import { defaultAgentId, parseAgentId } from './agent-id.ts';
import { DEFAULT_ADDED_BUDGET, DEFAULT_HANDOFF_OPTIONS, type HandoffOptions } from './handoff-options.ts';

export interface Settings extends NamedSettings {
  /** For a handoff that adds to a summary, or is background: the budget if that is set, and otherwise less. */
  addedBudget: number;
}

interface NamedSettings extends Required<HandoffOptions> {
  /** A number is the seconds after which an untouched review hands off by itself. */
  review: 'always' | 'never' | number;
  route: 'auto' | 'clear';
  draft: 'auto' | 'on' | 'off';
  onAuto: 'add' | 'replace' | 'review' | 'off';
  onClear: 'restore' | 'off';
  latestMaxAge: number;
  hotkey: string;
  paneWidth: number;
  root: string;
  memory: 'on' | 'off';
  agentId: string;
  /** Relative to the root. */
  episodicDir: string;
  /** Relative to the project, or `auto`. */
  lessonsFile: string;
  privateBudget: number;
  sharedBudget: number;
  staleDays: number;
  /** Relative to the top of the working tree, or `auto`. */
  bundleDir: string;
  /** Addresses and domains, parted by commas. */
  emailAllowList: string;
  /** A folder, or `auto`. */
  codexHandoverDir: string;
  /** A file, or `off`. */
  debugLog: string;
  /** One for each agent. */
  [executable: `${string}Bin`]: string;
}

export type SettingName = keyof NamedSettings;

interface Format<Value> {
  /** Completes "expected …". */
  expected: string;
  parse(text: string): Value | undefined;
}

export interface Definition<Value> extends Format<Value> {
  /** The first that is set wins. */
  variables: readonly [string, ...string[]];
  fallback: string;
  description: string;
}

function oneOf<const Choice extends string>(...choices: Choice[]): Format<Choice> {
  return {
    expected: `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}`,
    parse: (text) => choices.find((choice) => choice === text.toLowerCase()),
  };
}

function wholeNumber(least: number, most: number): Format<number> {
  return {
    expected: `a whole number from ${least} to ${most}`,
    parse(text) {
      if (!/^(\d+|\d{1,3}([,_]\d{3})+)$/.test(text)) return undefined;
      const value = Number(text.replace(/[,_]/g, ''));
      return value >= least && value <= most ? value : undefined;
    },
  };
}

const fraction: Format<number> = {
  expected: 'a number from 0 to 1',
  parse: (text) => (/^\d*\.?\d+$/.test(text) && Number(text) <= 1 ? Number(text) : undefined),
};

export const MIN_PANE_WIDTH = 24;
export const MAX_PANE_WIDTH = 120;
const SECONDS_IN_A_DAY = 86_400;

export type Definitions = { [Name in SettingName]: Definition<Settings[Name]> };

export const OWN_DEFINITIONS: Definitions = {
  review: {
    expected: 'always, never or a number of seconds',
    parse: (text) => oneOf('always', 'never').parse(text) ?? wholeNumber(0, SECONDS_IN_A_DAY).parse(text),
    variables: ['HANDOFF_REVIEW'],
    fallback: 'always',
    description: 'Whether /compact waits for a review. After that many seconds without a key, it hands off.',
  },
  route: {
    ...oneOf('auto', 'clear'),
    variables: ['HANDOFF_ROUTE'],
    fallback: 'auto',
    description: 'How a handoff is delivered: in place where possible, or always by clearing.',
  },
  draft: {
    ...oneOf('auto', 'on', 'off'),
    variables: ['HANDOFF_DRAFT'],
    fallback: 'auto',
    description:
      "When the agent's model is asked for the brief: in place of its summariser, at every review, or never.",
  },
  onAuto: {
    ...oneOf('add', 'replace', 'review', 'off'),
    variables: ['HANDOFF_ON_AUTO'],
    fallback: 'add',
    description:
      "At an automatic compaction: add the handoff to the agent's summary, use it alone, ask, or do nothing.",
  },
  onClear: {
    ...oneOf('restore', 'off'),
    variables: ['HANDOFF_ON_CLEAR'],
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
    variables: ['HANDOFF_BUDGET'],
    fallback: String(DEFAULT_HANDOFF_OPTIONS.budget),
    description: `The most characters in a handoff. Unless it is set, one that adds to a summary or follows /clear has ${DEFAULT_ADDED_BUDGET}.`,
  },
  maxUserMessages: {
    ...wholeNumber(0, 10_000),
    variables: ['HANDOFF_MAX_USER_MESSAGES'],
    fallback: String(DEFAULT_HANDOFF_OPTIONS.maxUserMessages),
    description: 'How many of your recent messages may be kept in full.',
  },
  maxAssistantChars: {
    ...wholeNumber(0, 100_000),
    variables: ['HANDOFF_MAX_ASSISTANT_CHARS'],
    fallback: String(DEFAULT_HANDOFF_OPTIONS.maxAssistantChars),
    description: "The most that is kept of one of the agent's replies; three times that for the last.",
  },
  dedupThreshold: {
    ...fraction,
    variables: ['HANDOFF_DEDUP_THRESHOLD'],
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
    variables: ['HANDOFF_HOTKEY'],
    fallback: 'ctrl+\\',
    description: 'The one key that is ours: it moves the focus between the agent and the pane.',
  },
  paneWidth: {
    ...wholeNumber(MIN_PANE_WIDTH, MAX_PANE_WIDTH),
    variables: ['HANDOFF_PANE_WIDTH'],
    fallback: '40',
    description: "The pane's width, in columns.",
  },
  root: {
    expected: 'a directory',
    parse: (text) => resolve(withHome(text)),
    variables: ['HANDOFF_ROOT'],
    fallback: '~/.agents/handoff',
    description: 'Where handoffs are kept as Markdown, for people and other tools.',
  },
  memory: {
    ...oneOf('on', 'off'),
    variables: ['HANDOFF_MEMORY'],
    fallback: 'on',
    description: 'Whether a session starts with what the last one knew, and leaves its own state when it ends.',
  },
  agentId: {
    expected: 'a name of letters, digits, spaces and hyphens that can be a file name on any system',
    parse: parseAgentId,
    variables: ['HANDOFF_AGENT_ID'],
    fallback: defaultAgentId(),
    description: 'The name under which this machine writes to the memory store.',
  },
  episodicDir: {
    expected: 'a directory',
    parse: withHome,
    variables: ['HANDOFF_EPISODIC_DIR'],
    fallback: 'Episodic',
    description: 'Where older archives are kept, by week. A relative path starts at the root.',
  },
  lessonsFile: {
    expected: 'auto or a file',
    parse: withHome,
    variables: ['HANDOFF_LESSONS_FILE'],
    fallback: 'auto',
    description: "Where accepted lessons go: the project's MEMORY.md in the store, or a path from the project's top.",
  },
  privateBudget: {
    ...wholeNumber(100, 100_000),
    variables: ['HANDOFF_PRIVATE_BUDGET'],
    fallback: '1500',
    description: 'The size of the private shard, in characters.',
  },
  sharedBudget: {
    ...wholeNumber(100, 100_000),
    variables: ['HANDOFF_SHARED_BUDGET'],
    fallback: '1000',
    description: 'The size of all shared shards together, in characters.',
  },
  staleDays: {
    ...wholeNumber(0, 100_000),
    variables: ['HANDOFF_STALE_DAYS'],
    fallback: '14',
    description: 'The age at which a shard is marked as stale.',
  },
  bundleDir: {
    expected: 'auto or a directory',
    parse: withHome,
    variables: ['HANDOFF_BUNDLE_DIR'],
    fallback: 'auto',
    description: "Where bundles go: under the root, or a path from the repository's top, such as research/events.",
  },
  emailAllowList: {
    expected: 'addresses or domains, parted by commas',
    parse: (text) => (text === 'none' || text.includes('.') ? text : undefined),
    variables: ['HANDOFF_EMAIL_ALLOW_LIST'],
    fallback: 'none',
    description: 'E-mail addresses and domains that a bundle may show, besides your own in git.',
  },
  codexHandoverDir: {
    expected: 'auto or a directory',
    parse: (text) => (text === 'auto' ? text : resolve(withHome(text))),
    variables: ['HANDOFF_CODEX_HANDOVER_DIR', 'CODEX_HANDOVER_DIR'],
    fallback: 'auto',
    description: "Where Codex's rolling handoffs go, if not under the root.",
  },
  debugLog: {
    expected: 'off or a file',
    parse: (text) => (text === 'off' ? text : resolve(withHome(text))),
    variables: ['HANDOFF_DEBUG_LOG'],
    fallback: 'off',
    description: 'Where to log what the wrapper hears and does, for a bug report. It holds no conversation.',
  },
};
