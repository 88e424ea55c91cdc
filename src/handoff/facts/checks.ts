import type { Conversation, EntryOf } from './conversation.ts';
import { fileKey, isScratch } from './paths.ts';
import { covers, runOf } from './runs.ts';
import { actionOf, type Invocation } from './shell.ts';
import { errorsIn, type Verdict } from './verdict.ts';

/** After this many commands and edits the agent has found another way. A check, or a push, matters far longer. */
const SHELF_LIFE = { check: 200, other: 5, slip: 2 };
const TURNS_OWED = 2;
const MOST_FAILURES = 6;
const MOST_PASSES = 4;
const SHORTEST_TELLING = 24;
/** The command was mistyped or run from the wrong place, which says nothing about the project. */
const SLIP =
  /^.{0,300}(?:file or directory not found|no such file or directory|usage:|unknown (?:flag|option|command)|accepts at most)/is;

/** The last run of a check, or a failure of any other command that has not been made good. */
export interface Result {
  run: EntryOf<'command'>;
  verdict: Verdict;
  isCheck: boolean;
  filesChangedSince: number;
  /** A failure that has been run again, with no clear result. */
  isInDoubt: boolean;
}

export interface Checks {
  /** Oldest first. */
  results: Result[];
  /** The one that is plainly still to be mended. An older failure has too often been mended in a way that no command shows. */
  owed?: Result;
  failedEdits: EntryOf<'edit-failed'>[];
  mended: EntryOf<'command' | 'edit-failed'>[];
}

export function checksOf(conversation: Conversation): Checks {
  const changes = conversation.all('file-change');
  const recent = [
    ...conversation.all('command').slice(-SHELF_LIFE.check),
    ...changes.filter(({ isAside }) => !isAside).slice(-SHELF_LIFE.check),
    ...conversation.all('edit-failed').slice(-MOST_FAILURES),
  ].sort((a, b) => b.order - a.order);
  const begun = [conversation.pendingCall?.edit ?? []].flat();
  const changedSince = ({ at = 0 }: EntryOf<'command'>): number =>
    new Set(
      [...changes.filter((change) => (change.at ?? 0) > at && !change.memory && !isScratch(change.path)), ...begun].map(
        ({ path }) => fileKey(path),
      ),
    ).size;

  const checks: Checks = { results: [], failedEdits: [], mended: [] };
  const later: { invocation: Invocation; verdict: Verdict }[] = [];
  const editedLater = new Set<string>();
  const errors = new Set<string>();
  const kept = { failed: 0, other: 0 };
  for (const [age, entry] of recent.slice(0, SHELF_LIFE.check).entries()) {
    if (entry.type !== 'command') {
      const isMended = editedLater.has(fileKey(entry.path));
      editedLater.add(fileKey(entry.path));
      if (entry.type !== 'edit-failed' || entry.isUnexplained) continue;
      if (isMended) checks.mended.push(entry);
      else if (age <= SHELF_LIFE.other) checks.failedEdits.unshift(entry);
      continue;
    }
    const { work, checks: checked, verdict } = runOf(entry);
    const [failed, isCheck] = [verdict === 'failed', checked.length > 0];
    // A run whose result is not known is the later word on a pass, but not on a failure.
    const isRunAgain = (old: Invocation): boolean =>
      later.some((run) => (run.verdict !== 'unknown' || !failed) && covers(run.invocation, old));
    const matters = isCheck || (failed && work.length > 0);
    const isSuperseded = matters && (isCheck ? checked.every(isRunAgain) : work.some(isRunAgain));
    const isSlip = failed && SLIP.test(entry.output);
    const isInDoubt = failed && checked.some((old) => later.some((run) => covers(run.invocation, old)));
    if (!isSlip) later.push(...work.map((invocation) => ({ invocation, verdict })));
    if (isSuperseded && failed) checks.mended.push(entry);
    const lasts = isCheck || work.some((invocation) => actionOf(invocation) === 'git push');
    if (!matters || isSuperseded || age > SHELF_LIFE[isSlip ? 'slip' : lasts ? 'check' : 'other']) continue;
    // One test that fails under several commands is one failure.
    const error = failed ? firstErrorOf(entry) : undefined;
    if (error && errors.size === errors.add(error).size) continue;
    if (failed ? ++kept.failed > MOST_FAILURES : ++kept.other > MOST_PASSES) continue;
    checks.results.unshift({
      run: entry,
      verdict,
      isInDoubt,
      isCheck: isCheck && !isSlip,
      filesChangedSince: changedSince(entry),
    });
  }
  const last = checks.results.findLast(({ isCheck, verdict }) => isCheck && verdict === 'failed');
  const isOwed =
    last &&
    !last.isInDoubt &&
    conversation.isOwn(last.run) &&
    conversation.current.number - last.run.turn.number <= TURNS_OWED &&
    !checks.results.some((result) => outdoes(result, last));
  return isOwed ? { ...checks, owed: last } : checks;
}

/** Whether the same tool, or any test runner, has passed since the files changed. */
function outdoes(result: Result, failure: Result): boolean {
  if (result.verdict !== 'passed' || result.filesChangedSince >= failure.filesChangedSince) return false;
  return runOf(result.run).checks.some(
    (check) => /test/.test(actionOf(check)) || check.program === runOf(failure.run).checks[0]?.program,
  );
}

/** Less how long it took. */
function firstErrorOf({ output }: EntryOf<'command'>): string | undefined {
  const error = errorsIn(output.split('\n'))[0]
    ?.replace(/(?<![\d.])[\d.]+ ?m?s\b/g, '')
    .trim();
  return error && error.length >= SHORTEST_TELLING ? error : undefined;
}
