// Enough of a shell's grammar to say what a command line does. Nothing here is ever run.

const HERE_DOCUMENT = /<<-?\s*(['"]?)(\w+)\1([^\n]*)\n[\s\S]*?(?:\n\s*\2\b|$)/g;
const TOKEN =
  /(?:\d?[<>]{1,2}&?|&>)\s*[^\s;&|()]*|&&|\|\||[;|&\n()]|(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s;&|()<>"'\\])+/gs;
const REDIRECTION = /^(?:\d?[<>]|&>)/;
const SEPARATOR = /^(?:&&|\|\||[;|&\n()])$/;
/** Words that come before the program's name. */
const PRELUDE = /^(?:\w+=.*|env|sudo|time|timeout|nohup|exec|npx|bunx|if|then|else|do|while|!|\{|\d+[smh]?)$/s;
const SCAFFOLDING = new Set('cd pushd popd echo printf export set source . true sleep for fi done }'.split(' '));
const PROBES = new Set(
  'test [ [[ ls rg grep egrep find fd which type command cat sed nl head tail wc stat file diff cmp pgrep ps lsof pwd tree jq awk sort uniq cut tr du readlink'.split(
    ' ',
  ),
);
const GIT_PROBES = new Set(
  'diff grep log show status rev-parse ls-files ls-tree cat-file merge-base blame check-ignore'.split(' '),
);
const CHECK =
  /\b(?:tests?|spec|build|lint|check|typecheck|vet|clippy|pytest|vitest|jest|tsc|eslint|mypy|ruff|rspec|make|ci)\b/;
const SUBCOMMAND = /^[a-z][\w:-]*$/;

/** One program that a command line starts. */
export interface Invocation {
  program: string;
  args: string[];
  /** Its output goes to a filter, whose exit code then stands in for its own. */
  piped: boolean;
  isFilter: boolean;
}

/** What a command line does, without the filters that it pipes the output through. */
export function invocationsOf(command: string): Invocation[] {
  return stagesOf(command).filter(({ isFilter }) => !isFilter);
}

export function stagesOf(command: string): Invocation[] {
  const stages: Invocation[] = [];
  let words: string[] = [];
  let isFilter = false;
  for (const token of [...(command.replace(HERE_DOCUMENT, '$3').match(TOKEN) ?? []), ';']) {
    if (!SEPARATOR.test(token)) {
      if (!REDIRECTION.test(token) && (words.length > 0 || !PRELUDE.test(token))) words.push(unquoted(token));
      continue;
    }
    const [path = '', ...args] = words;
    const program = path.slice(path.lastIndexOf('/') + 1);
    if (program && !SCAFFOLDING.has(program) && !program.startsWith('#')) {
      stages.push({ program, args, piped: token === '|', isFilter });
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
  const words = program === 'git' && args[0] === '-C' ? args.slice(2) : args;
  const [first = '', second = ''] = words.filter((word) => !word.startsWith('-') && word !== 'run');
  if (!SUBCOMMAND.test(first)) return program;
  return program === 'gh' || program === 'glab' ? `${program} ${first} ${second}` : `${program} ${first}`;
}

/** The files and folders that it is aimed at. A pattern for everything is none. */
export function targetsOf({ args }: Invocation): string[] {
  return args.filter((word) => /^[^-\s]\S*$/.test(word) && /[/.]/.test(word) && !/^\.(?:\/(?:\.{3})?)?$/.test(word));
}

/** Only looks, so that a failure means "not found" and not "broken". */
export function isProbe(invocation: Invocation): boolean {
  const { program, args } = invocation;
  if (program === 'git') return GIT_PROBES.has(actionOf(invocation).slice('git '.length));
  return (
    (PROBES.has(program) && !(program === 'sed' && args.includes('-i'))) ||
    args.includes('--version') ||
    args.includes('--help')
  );
}

/** Runs tests, a build or a linter. */
export function isCheck(invocation: Invocation): boolean {
  const { program, args } = invocation;
  if (isProbe(invocation) || ['git', 'gh', 'rm', 'mkdir', 'cp', 'mv'].includes(program)) return false;
  return CHECK.test([program, ...args.slice(0, 4).filter((word) => !/\s/.test(word))].join(' '));
}

/** Without the change of directory and the variables that so often come first. */
export function withoutPrelude(command: string): string {
  return command.replace(/^\s*(?:cd \S+ *(?:&&|;|\n)\s*)?(?:env )?(?:[A-Z_]+=[^\s"'$]* +)*/, '').replace(/ 2>&1/g, '');
}
