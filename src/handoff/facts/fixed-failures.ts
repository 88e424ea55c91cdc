import type { Conversation, EntryOf } from './conversation.ts';
import { runOf } from './runs.ts';
import { actionOf, type Invocation, selectorsOf } from './shell.ts';

const MOST_KEPT = 3;
const STEPS_SEARCHED = 200;
/** After more steps than this, nobody can say which of them it was. */
const MOST_STEPS = 3;
/** These change the code, or which code it is. */
const EDITOR = /^(?:git|sed|perl|patch|apply_?patch|tee|mv)$|fmt|prettier|black|isort/;
const EDITING_WORD = /^(?:fmt|format|--fix|--write)$/;
/** Each checkout needs its own, so what was put there will be needed again. */
const LOCAL_SETTINGS = /(?:^|[\\/])\.env(?:rc|\.local)?$/;
const INLINE_SCRIPT = /\n|\s-[ce] ["']/;
const VARIABLE = /(?<!\S)[A-Z_][A-Z\d_]*=\S*/g;

type Command = EntryOf<'command'>;
type Step = EntryOf<'command' | 'file-change'>;

/** A command that failed, and passed once it was set up or run in another way. It is a lesson, and no part of the text. */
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
      const mend = { failure: attempt.failure, steps: [...attempt.steps.values()], success: step };
      if (teaches(mend)) fixed.push(mend);
      attempt = undefined;
    } else if (runOf(step).checks.length === 0) attempt?.steps.set(step.command, step);
    if (attempt && attempt.steps.size > MOST_STEPS) attempt = undefined;
  }
  return fixed.slice(-MOST_KEPT);
}

/** Whether the next session would fail in the same way. A fix to the code stays there, and a slip is not repeated. */
function teaches({ failure, steps, success }: FixedFailure): boolean {
  if (INLINE_SCRIPT.test(failure.command) || steps.some(changesCode)) return false;
  const [before, after] = [argumentsOf(failure), argumentsOf(success)];
  const wasMistyped = before.some((word) => !after.includes(word));
  if (wasMistyped || namesOf(failure) !== namesOf(success)) return false;
  const gainedVariable = success.command.match(VARIABLE)?.some((variable) => !failure.command.includes(variable));
  return steps.length > 0 || after.length > before.length || gainedVariable === true;
}

function changesCode(step: Step): boolean {
  if (step.type === 'file-change') return !LOCAL_SETTINGS.test(step.path);
  const edits = ({ program, args }: Invocation): boolean =>
    EDITOR.test(program) || args.some((word) => EDITING_WORD.test(word));
  return INLINE_SCRIPT.test(step.command) || runOf(step).work.some(edits);
}

function argumentsOf(command: Command): string[] {
  return runOf(command).work.flatMap(({ args }) => args);
}

/** The tests that it picks. With fewer of them, a pass says nothing. */
function namesOf(command: Command): string {
  return runOf(command)
    .checks.flatMap((check) => selectorsOf(check).names)
    .join(' ');
}

/** The same for two commands that differ only in their flags or variables. */
function workOf(command: Command): string {
  return runOf(command)
    .work.map((invocation) => `${actionOf(invocation)} ${selectorsOf(invocation).paths}`)
    .join('\n');
}
