import type { Command } from 'commander';
import { AGENTS } from '../agents/registry.ts';
import { SETTING_NAMES } from '../agents/settings.ts';
import { SHELLS, type Shell } from './command-names.ts';
import { LAUNCH_FLAGS } from './launch-flags.ts';

/** The words that may follow each run of commands, deepest first, so that the first match is the closest. */
function wordsAfter(command: Command, path: string[] = []): { path: string; words: string }[] {
  const help = command.createHelp();
  const commands = help.visibleCommands(command);
  const extras: Record<string, readonly string[]> = {
    '': [...AGENTS.map(({ id }) => id), ...LAUNCH_FLAGS],
    settings: SETTING_NAMES,
    completion: SHELLS,
  };
  const words = [
    ...commands.map((each) => each.name()),
    ...(extras[path.join(' ')] ?? []),
    ...help.visibleOptions(command).flatMap(({ long }) => long ?? []),
  ];
  const deeper = commands.flatMap((each) => wordsAfter(each, [...path, each.name()]));
  return [...deeper, { path: path.join(' '), words: words.join(' ') }];
}

export function completionScript(program: Command, shell: Shell): string {
  const table = wordsAfter(program);
  if (shell === 'fish') {
    const cases = table.map(
      ({ path, words }) => `    case '${path ? `${path} *` : '*'}'\n      string split ' ' -- '${words}'`,
    );
    return `function __handoff_tui
  set -l before (commandline -opc)
  switch "$before[2..-1] "
${cases.join('\n')}
  end
end
complete -c handoff-tui -a '(__handoff_tui)'`;
  }
  const cases = table.map(({ path, words }) => `    ${path ? `'${path} '*` : '*'}) words='${words}' ;;`);
  const prelude = shell === 'zsh' ? 'autoload -U +X bashcompinit && bashcompinit\n' : '';
  return `${prelude}_handoff_tui() {
  local words
  case "\${COMP_WORDS[1]} \${COMP_WORDS[2]} " in
${cases.join('\n')}
  esac
  COMPREPLY=($(compgen -W "$words" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _handoff_tui handoff-tui`;
}
