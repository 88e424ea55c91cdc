import type { Conversation, EntryOf } from './conversation.ts';
import { runOf } from './runs.ts';
import { actionOf, selectorsOf } from './shell.ts';

const MOST_KEPT = 3;
const STEPS_SEARCHED = 200;
/** After more steps than this, nobody can say which of them it was. */
const MOST_STEPS = 3;

type Command = EntryOf<'command'>;
type Step = EntryOf<'command' | 'file-change'>;

/** A command that failed and soon after passed, with what came between. It is a lesson, and no part of the text. */
export interface FixedFailure {
  failure: Command;
  steps: Step[];
  success: Command;
}

export function fixedFailuresOf(conversation: Conversation): FixedFailure[] {
  const edits = conversation
    .all('file-change')
    .slice(-STEPS_SEARCHED)
    .filter(({ isAside }) => !isAside);
  const recent = [...conversation.all('command').slice(-STEPS_SEARCHED), ...edits].sort((a, b) => a.order - b.order);
  const fixed: FixedFailure[] = [];
  let attempt: { failure: Command; steps: Map<string, Step> } | undefined;
  for (const step of recent.slice(-STEPS_SEARCHED)) {
    if (step.type === 'file-change') attempt?.steps.set(step.path, step);
    else if (step.outcome === 'unknown' || workOf(step) === '') continue;
    else if (runOf(step).verdict === 'failed') attempt = { failure: step, steps: new Map() };
    else if (attempt && workOf(step) === workOf(attempt.failure)) {
      // What passes when simply run again was fixed by nothing.
      const isFixed = attempt.steps.size > 0 || step.command !== attempt.failure.command;
      if (isFixed) fixed.push({ failure: attempt.failure, steps: [...attempt.steps.values()], success: step });
      attempt = undefined;
    } else if (runOf(step).checks.length === 0) attempt?.steps.set(step.command, step);
    if (attempt && attempt.steps.size > MOST_STEPS) attempt = undefined;
  }
  return fixed.slice(-MOST_KEPT);
}

/** The same for two commands that differ only in their flags or variables. */
function workOf(command: Command): string {
  return runOf(command)
    .work.map((invocation) => `${actionOf(invocation)} ${selectorsOf(invocation).paths}`)
    .join('\n');
}
