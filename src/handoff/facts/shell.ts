// Enough of a shell's grammar to say what a command line does. Nothing here is ever run.
import { absolute } from '../../transcript/paths.ts';

const HERE_DOCUMENT = /<<-?[ \t]*(['"]?)(\w{1,100})\b\1([^\n]{0,1000})\n[\s\S]*?(?:\n[ \t]*\2\b|$)/g;
const TOKEN =
  /(?:\d?[<>]{1,2}&?|&>)\s*[^\s;&|()]*|&&|\|\||[;|&\n()]|(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s;&|()<>"'\\])+/gs;
const REDIRECTION = /^(?:\d?[<>]|&>)/;
const SEPARATOR = /^(?:&&|\|\||[;|&\n()])$/;
/** Words that come before the program's name. */
const PRELUDE = /^(?:\w+=.*|env|sudo|time|timeout|nohup|exec|npx|bunx|if|then|else|do|while|!|\{|\d+[smh]?)$/s;
const SCAFFOLDING = new Set('cd pushd popd echo printf export set source . true sleep for fi done }'.split(' '));
const PROBES = new Set(
  'test [ [[ ls rg grep egrep find fd which type command cat sed nl head tail wc stat file diff cmp pgrep ps lsof pwd tree jq awk sort uniq cut tr du readlink dir where findstr select-string sls gci gc test-path resolve-path'.split(
    ' ',
  ),
);
const GIT_PROBES = new Set(
  'diff grep log show status rev-parse ls-files ls-tree cat-file merge-base blame check-ignore'.split(' '),
);
const CHECK =
  /\b(?:tests?|spec|build|lint|check|typecheck|vet|clippy|pytest|vitest|jest|tsc|eslint|mypy|ruff|rspec|make|ci|verify|compile|phpunit|mocha|ctest|tox|flake8|pylint|pyright|rubocop|unittest|nextest|Pester)\b/;
/** These take no subcommand. */
const CHECKER = /^(?:pytest|vitest|jest|tsc|eslint|mypy|rspec|phpunit|mocha|ctest|tox|flake8|pylint|pyright|rubocop)$/;
/** Such as test-setup.sh, which serves the tests and is none. */
const HELPER_SCRIPT = /^test-\w+\.sh$/;
const TASK_RUNNER = /^(?:make|just|mise|task|mvnw?)$/;
const LAUNCHER = /^(?:python[\d.]* -m|(?:uv|poetry|pipenv) run|(?:bundle|pnpm) exec)$/;
const SELECTING_FLAG = /^--?(?:run|filter|grep|tests?|tags|workspace|project|package|prefix|Dtest)=/;
const SUBCOMMAND = /^[a-z][\w:-]*$/;

/** One program that a command line starts. */
export interface Invocation {
  program: string;
  args: string[];
  /** Where a `cd` before it has led, from where the command line started. */
  directory: string;
  /** A filter, or whatever runs next, has the last word on the exit code. */
  isMasked: boolean;
  isFilter: boolean;
}

/** What a command line does, without the filters that it pipes the output through. */
export function invocationsOf(command: string): Invocation[] {
  return stagesOf(command).filter(({ isFilter }) => !isFilter);
}

export function stagesOf(command: string): Invocation[] {
  const stages: Invocation[] = [];
  const tokens = [
    ...(command
      .trim()
      .replace(HERE_DOCUMENT, '$3')
      .replace(/\\\n|(?<=\s)\\ /g, ' ')
      .match(TOKEN) ?? []),
    ';',
  ];
  let words: string[] = [];
  let isFilter = false;
  let directory = '.';
  for (const [index, token] of tokens.entries()) {
    if (!SEPARATOR.test(token)) {
      if (!REDIRECTION.test(token) && (words.length > 0 || !PRELUDE.test(token))) words.push(unquoted(token));
      continue;
    }
    const [path = '', ...args] = LAUNCHER.test(words.slice(0, 2).join(' ')) ? words.slice(2) : words;
    const program = path.slice(path.lastIndexOf('/') + 1).replace(/\.(?:exe|cmd|bat)$/i, '');
    if (program === 'cd' && args[0]) directory = absolute(args[0], directory);
    if (program && !SCAFFOLDING.has(program) && !program.startsWith('#')) {
      const isMasked = token !== '&&' && tokens.slice(index).some((later) => !SEPARATOR.test(later));
      stages.push({ program, args, directory, isMasked, isFilter });
    }
    isFilter = token === '|';
    words = [];
  }
  return stages;
}

function unquoted(word: string): string {
  return word.replace(/"((?:[^"\\]|\\.)*)"|'([^']*)'/gs, '$1$2');
}

/** The program and its subcommands, such as "npm test" or "git push". */
export function actionOf({ program, args }: Invocation): string {
  const operands = args.filter(
    (word, index) => !word.startsWith('-') && word !== 'run' && !/^-[Cc]$/.test(args[index - 1] ?? ''),
  );
  const [first = '', second = ''] = operands;
  if (CHECKER.test(program) || !SUBCOMMAND.test(first)) return program;
  return program === 'gh' || program === 'glab' ? `${program} ${first} ${second}` : `${program} ${first}`;
}

/** The files, folders and names that it is aimed at. A pattern for everything is none. */
export function selectorsOf(invocation: Invocation): { paths: string[]; names: string[] } {
  const action = actionOf(invocation).split(' ');
  const words = invocation.args
    .filter(
      (word) =>
        (!word.startsWith('-') || SELECTING_FLAG.test(word)) &&
        !action.includes(word) &&
        !/^(?:run|\d+\w?)$/.test(word),
    )
    .map((word) => ({
      isPath: /^[^-\s]\S*$/.test(word) && /[/.]/.test(word),
      text: word.replace(/^\.\/|\/?\.{3}$|\/$|^\.$/g, ''),
    }))
    .filter(({ text }) => text !== '');
  const of = (wanted: boolean): string[] => words.filter(({ isPath }) => isPath === wanted).map(({ text }) => text);
  return { paths: of(true), names: of(false) };
}

/** Only looks, so that a failure means "not found" and not "broken". */
export function isProbe(invocation: Invocation): boolean {
  const { program, args } = invocation;
  if (program === 'git') return GIT_PROBES.has(actionOf(invocation).slice('git '.length));
  return (
    /^Get-/i.test(program) ||
    (PROBES.has(program.toLowerCase()) && !(program === 'sed' && args.includes('-i'))) ||
    args.includes('--version') ||
    args.includes('--help')
  );
}

/** Runs tests, a build or a linter. */
export function isCheck(invocation: Invocation): boolean {
  const { program, args } = invocation;
  if (isProbe(invocation) || ['git', 'gh', 'rm', 'mkdir', 'cp', 'mv', 'touch', 'chmod', 'curl'].includes(program))
    return false;
  if (/^\S+ (?:install|add|i|ci)$/.test(actionOf(invocation)) && !TASK_RUNNER.test(program)) return false;
  // A folder's name says nothing of what runs there.
  const words = args
    .slice(0, 4)
    .filter((word) => !/\s/.test(word))
    .map((word) => word.slice(word.lastIndexOf('/') + 1))
    .filter((name) => !HELPER_SCRIPT.test(name));
  return CHECK.test([program, ...words].join(' '));
}

/** Without the change of directory and the variables that so often come first. */
export function withoutPrelude(command: string): string {
  return command.replace(/^\s*(?:cd \S+ *(?:&&|;|\n)\s*)?(?:env )?(?:[A-Z_]+=[^\s"'$]* +)*/, '').replace(/ 2>&1/g, '');
}
