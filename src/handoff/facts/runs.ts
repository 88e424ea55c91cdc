// What a command did, and how it went.

import { plainText } from '../../text/plain-text.ts';
import { absolute } from '../../transcript/paths.ts';
import { memoised } from './memoised.ts';
import { actionOf, type Invocation, invocationsOf, isCheck, isProbe, selectorsOf } from './shell.ts';
import { type Verdict, verdictIn } from './verdict.ts';

/** These run a project's whole suite under one name, whatever tool is behind it. */
const WHOLE_SUITE = /^(?:make|just|mise|task|npm|pnpm|yarn|bun) (?:test(?::(?:ci|all))?|ci|check)$/;
/** These do the same from any folder of a project. */
const FINDS_ROOT = /^(?:just|mise|task)$/;
const HIDES_OUTPUT = /\|(?! *(?:head|tail)\b)|>(?!&)/;
const RUNS_TESTS = /test|jest|spec/;

export interface Command {
  command: string;
  outcome: Verdict;
  output: string;
  directory?: string;
}

export interface Run {
  /** What it ran, apart from looking. */
  work: Invocation[];
  checks: Invocation[];
  verdict: Verdict;
}

export const runOf = memoised(({ command, outcome, output, directory = '' }: Command): Run => {
  const work = invocationsOf(command)
    .filter((invocation) => !isProbe(invocation))
    .map((invocation) => ({ ...invocation, directory: absolute(invocation.directory, directory) }));
  const checks = work.filter(isCheck);
  const judged = checks.length > 0 ? checks : work.filter(({ program }) => program === 'git');
  const isMasked = !command.includes('pipefail') && judged.some(({ isMasked }) => isMasked);
  if (judged.length === 0 || (!isMasked && outcome !== 'unknown')) return { work, checks, verdict: outcome };
  // Compilers and linters are silent when all is well, and head or tail would hide nothing that they said.
  if (outcome === 'passed' && output.trim() === '' && !HIDES_OUTPUT.test(command))
    return { work, checks, verdict: 'passed' };
  const said = verdictIn(plainText(output));
  // A filter such as grep fails when it finds nothing. Git says nothing in particular when all is well.
  const unsaid = (outcome === 'failed' && output.trim() !== '') || checks.length === 0 ? outcome : 'unknown';
  return { work, checks, verdict: said === 'unknown' ? unsaid : said };
});

/** Whether the later one does all that the earlier did. One passing file says nothing of the rest of its suite. */
export function covers(later: Invocation, earlier: Invocation): boolean {
  const isAbove = earlier.directory.startsWith(`${later.directory}/`);
  if (later.directory !== earlier.directory && !isAbove) return false;
  const [now, before] = [selectorsOf(later), selectorsOf(earlier)];
  if (actionOf(later) !== actionOf(earlier)) {
    const isWhole = WHOLE_SUITE.test(actionOf(later)) && now.paths.length + now.names.length === 0;
    return isWhole && later.program !== earlier.program && RUNS_TESTS.test(actionOf(earlier));
  }
  if (isAbove)
    return (
      now.paths.length + now.names.length === 0 && (FINDS_ROOT.test(later.program) || later.args.includes('./...'))
    );
  if (!isCheck(earlier)) return true;
  const isHeld = (path: string): boolean => now.paths.some((outer) => path.startsWith(outer));
  const coversPaths = now.paths.length === 0 || (before.paths.length > 0 && before.paths.every(isHeld));
  return coversPaths && now.names.every((name) => before.names.includes(name));
}
