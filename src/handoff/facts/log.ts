import { recallToolCalled } from '../../agents/recall-tools.ts';
import type { Steer } from '../language/focus.ts';
import { type Likeness, likenessOf, nearlySame } from '../language/similarity.ts';
import type { LogRole } from '../model.ts';
import type { Conclusion, Conversation, Entry, EntryOf, Turn } from './conversation.ts';
import { type Emphasis, steersOf } from './emphasis.ts';
import { memoised } from './memoised.ts';
import { intentOf, type Message } from './message.ts';
import { runOf } from './runs.ts';
import { actionOf } from './shell.ts';
import { namesCreation } from './verdict.ts';

/** How far back each sort of entry is kept. No budget would reach further. */
const MOST = { requests: 300, conclusions: 100, steps: 150, looks: 6, outcomes: 16 };
/** A turn's steps are kept for this many turns. A conclusion speaks for them, so after one they go sooner, and are fewer. */
export const STEPS = { turns: 6, turnsIfConcluded: 2, mostIfConcluded: 20 };
/** How far on a near-duplicate is looked for. A shorter message is no longer than a pointer to its twin. */
const MERGE = { turns: 10, shortest: 30 };
const CREATES = /\b(?:create|commit|publish|deploy|upload|release|new|add|post|save|submit|open)|_(?:create|add|post)/i;

/** The types that are a step whenever they come. */
const STEP_TYPES = [
  'reply',
  'command',
  'service-call',
  'file-change',
  'edit-failed',
  'file-read',
  'search',
  'woken',
  'job-start',
] as const;

type Step = EntryOf<(typeof STEP_TYPES)[number] | 'report' | 'tool-call'>;

export interface LogEntry {
  entry: Step | EntryOf<'message'>;
  role: LogRole;
  /** The same call, or edits of the same file, just before this one. */
  earlier?: Step[];
  /** For a conclusion: what the agent had done since the one before. */
  done?: { edits: number; commands: number };
  /** For a message: the turn in which the user said nearly the same again. */
  repeatedIn?: number;
  steer?: Steer;
}

const likeness = memoised(({ words }: Message): Likeness => likenessOf(words));

/** The conversation in order of time. Old turns keep their two ends, and what was created or found in them. */
export function logOf(conversation: Conversation, dedupThreshold: number, emphasis: Emphasis): LogEntry[] {
  const steers = steersOf(conversation, emphasis);
  const turns = conversation.turns.slice(-MOST.requests);
  const conclusions = conversation.conclusions.slice(-MOST.conclusions);
  const roles = new Map<Entry, LogRole>(conclusions.map(({ reply }) => [reply, 'conclusion']));
  const accepted = acceptedReply(conversation, conclusions);
  if (accepted) roles.set(accepted, 'accepted');

  const log: LogEntry[] = [];
  const left = { steps: MOST.steps, looks: MOST.looks, outcomes: MOST.outcomes };
  for (const [age, turn] of turns.toReversed().entries()) {
    let stepsLeft = age < STEPS.turns ? MOST.steps : 0;
    for (const entry of turn.entries.toReversed()) {
      const isWanted = steers.get(entry) === 'wanted';
      if (entry.type === 'message') {
        log.push({
          entry,
          role: 'request',
          repeatedIn: isWanted ? undefined : repetitionOf(entry, turns.slice(turns.length - age), dedupThreshold),
        });
      } else if (entry.type === 'reply' && roles.has(entry)) {
        stepsLeft = Math.min(stepsLeft, age < STEPS.turnsIfConcluded ? STEPS.mostIfConcluded : 0);
        log.push({ entry, role: roles.get(entry) as LogRole, done: doneBefore(entry, roles) });
      } else if ((isWanted || left.outcomes > 0) && isOutcome(entry)) {
        left.outcomes--;
        log.push({ entry, role: entry.type === 'report' ? 'report' : 'outcome' });
      } else if ((isWanted || (stepsLeft > 0 && left.steps > 0)) && isStep(entry, conversation)) {
        const role = roleOf(entry);
        const last = log.at(-1);
        if (last?.entry.turn === turn && last.role === role && isRepeat(entry, last.entry)) {
          last.earlier = [entry, ...(last.earlier ?? [])];
        } else if (isWanted || role !== 'look' || (age < 2 && left.looks-- > 0)) {
          left.steps--;
          stepsLeft--;
          log.push({ entry, role });
        }
      }
    }
  }
  return log.reverse().map((logged) => ({ ...logged, steer: steers.get(logged.entry) }));
}

/** The last reply that the user agreed to or built on, unless they have since asked for something else. */
function acceptedReply(conversation: Conversation, conclusions: readonly Conclusion[]): Entry | undefined {
  for (const message of conversation.all('message').slice(-STEPS.turns).toReversed()) {
    if (message.channel !== 'prompt') continue;
    if (intentOf(message) === 'request') return undefined;
    const before = conclusions.findLast(({ reply }) => reply.order < message.order);
    if (before && (intentOf(message) === 'approval' || !before.worked)) return before.reply;
  }
  return undefined;
}

function repetitionOf(message: EntryOf<'message'>, later: readonly Turn[], threshold: number): number | undefined {
  if (message.words.length < MERGE.shortest) return undefined;
  const isTwin = (entry?: Entry): boolean =>
    entry?.type === 'message' && nearlySame(likeness(message), likeness(entry), threshold);
  return later.slice(0, MERGE.turns).findLast(({ entries }) => isTwin(entries[0]))?.number;
}

function doneBefore(reply: Entry, conclusions: ReadonlyMap<Entry, unknown>): LogEntry['done'] {
  const { entries } = reply.turn;
  const done = { edits: 0, commands: 0 };
  for (let index = entries.lastIndexOf(reply) - 1; index >= 0 && !conclusions.has(entries[index] as Entry); index--) {
    if (entries[index]?.type === 'file-change') done.edits++;
    if (entries[index]?.type === 'command') done.commands++;
  }
  return done;
}

/** Worth keeping when the rest of its turn has faded. */
function isOutcome(entry: Entry): entry is Step {
  if (entry.type === 'edit-failed') return entry.isUnexplained === true;
  if (entry.type === 'service-call') return !entry.failed && CREATES.test(entry.name) && /\d/.test(entry.output);
  if (entry.type !== 'command') return entry.type === 'report';
  if (entry.outcome === 'failed' || !CREATES.test(entry.command) || !namesCreation(entry.output)) return false;
  return runOf(entry).work.some((invocation) => CREATES.test(actionOf(invocation)));
}

function isStep(entry: Entry, { pendingCall }: Conversation): entry is Step {
  // What it looked up is in the conversation already.
  if (entry.type === 'service-call' && recallToolCalled(entry.name)) return false;
  // A call is shown by its result. Only the very last can still be waiting for one.
  return entry === pendingCall || STEP_TYPES.some((type) => type === entry.type);
}

function roleOf(step: Step): LogRole {
  if (step.type === 'reply') return 'remark';
  if (step.type === 'file-change' || step.type === 'edit-failed' || (step.type === 'tool-call' && step.edit))
    return 'edit';
  const onlyLooks = step.type === 'command' && runOf(step).work.length === 0;
  return onlyLooks || step.type === 'file-read' || step.type === 'search' ? 'look' : 'call';
}

function isRepeat(step: Step, later: Entry): boolean {
  if (step.type === 'file-change') return later.type === step.type && later.path === step.path;
  if (step.type === 'command') return later.type === step.type && later.command === step.command;
  if (step.type === 'file-read') return later.type === step.type && later.path === step.path;
  return (
    step.type === 'service-call' && later.type === step.type && later.name + later.input === step.name + step.input
  );
}
