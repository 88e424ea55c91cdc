// What a command's output says of how it went, for when a pipe has lost its exit code.

export type Verdict = 'passed' | 'failed' | 'unknown';

/** Names a test that passed, and may hold any word. */
const PASSING_TEST = /^[ \t]*(?:ok \d* ?-|[✓✔√]|--- PASS|=== RUN|test \S+ \.{3} ok).*$|^.* PASSED\b.*$/gm;
const COUNTS_FAILURES =
  /\b[1-9]\d* (?:\w+ )?(?:failed|failing|failures?|errors?)\b|\b(?:failed|failures|errors): *[1-9]|^[#ℹ] fail [1-9]/im;
const SAYS_FAILED = /^[ \t]*(?:--- )?FAIL|\bFAILED\b|^not ok\b|^Failed!|BUILD FAILURE|^[ \t]*[✗✕×] /m;
const SAYS_PASSED =
  /\b\d+ (?:\w+ )?(?:passed|passing)\b|^ok\s|^OK\b|^[ \t]*PASS\b|\b(?:0|no) (?:failed|failures|errors|issues|problems)\b|\bfail(?:ed|ures)?:? +0\b|BUILD SUCCESS|build succeeded|checks passed|compiled successfully|^[ \t]*Finished\b/im;
const AN_ERROR =
  /\berror(?:\[\w+\]| [A-Z]+\d+)?:|^\[?ERROR\b|^(?:panic|fatal):|\[(?:remote )?rejected\]|^npm (?:ERR!|error)|\*\*\* .{0,300}Error \d|^Traceback|^\w*Error\b|^\S+\.\w+:\d+:\d+: (?!warning|note)/m;
const TELLING =
  /\b(?:error|fail(?:ed|ure|s)?|fatal|panic|exception|cannot|not found|denied|rejected|undefined|expected|conflict)\b|Error\b|[✗✕×]|^\S+\.\w+:\d+:\d+: |(?:test|spec)\.\w+:\d+: /i;
const CREATED = /https?:\/\/\S{1,500}\d|^\[[\w./-]+ [0-9a-f]{7,}\]|"(?:id|key|number|identifier|url|html_url)" ?:/m;

export function verdictIn(output: string): Verdict {
  const text = output.replace(PASSING_TEST, '');
  if (COUNTS_FAILURES.test(text) || SAYS_FAILED.test(text)) return 'failed';
  // A test that passes may well log an error.
  if (SAYS_PASSED.test(text)) return 'passed';
  return AN_ERROR.test(text) ? 'failed' : 'unknown';
}

/** The lines that say what went wrong. One that names a place or a test says more than a runner's count. */
export function errorsIn(lines: readonly string[]): string[] {
  const telling = lines.filter((line) => TELLING.test(line) && line.search(PASSING_TEST) < 0);
  const specific = telling.filter((line) => /:\d|\w[_A-Z]\w{0,80}[a-z]|\w[./]\w+[./]\w/.test(line));
  return [...new Set([...specific, ...telling])];
}

export function isVerdict(line: string): boolean {
  return SAYS_PASSED.test(line) || COUNTS_FAILURES.test(line);
}

/** Whether it gives the id or the address of something. */
export function namesCreation(text: string): boolean {
  return CREATED.test(text);
}
