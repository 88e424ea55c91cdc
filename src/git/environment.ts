// Which of the user's GIT_ variables a run of git is given.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { destinationOf, isWithin } from '../platform/confined.ts';
import { orUndefined } from '../platform/failure.ts';

/** These describe one repository, and would mislead git in any other. */
const OF_ONE_REPOSITORY =
  /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX)$/;
/** These would change what our own arguments mean. */
const MEDDLING = /^GIT_(?:\w+_PATHSPECS|DIFF_OPTS)$/;

/** A monitor that hangs would hang git, and outlive it. Without one, git looks at the files itself. */
export const WITHOUT_MONITOR = 'core.fsmonitor=';

/** Where `GIT_DIR` and `GIT_WORK_TREE` point. Both are absolute, since git is run in other directories than ours. */
export interface NamedRepository {
  gitDirectory?: string;
  top: string;
}

/** Nothing for a directory outside its working tree, such as that of another project's session. */
export function namedRepositoryAround(directory: string): NamedRepository | undefined {
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  if (!GIT_DIR && !GIT_WORK_TREE) return undefined;
  const gitDirectory = GIT_DIR ? resolve(GIT_DIR) : undefined;
  const top = destinationOf(resolve(GIT_WORK_TREE || (gitDirectory && configuredTop(gitDirectory)) || '.'));
  return isWithin(top, destinationOf(resolve(directory))) ? { gitDirectory, top } : undefined;
}

function configuredTop(gitDirectory: string): string | undefined {
  const top = configured(gitDirectory, 'core', 'worktree');
  return top && resolve(gitDirectory, top);
}

/** A value in the repository's own `config`. `section` is what stands between the brackets. */
export function configured(gitDirectory: string, section: string, key: string): string | undefined {
  const lines = orUndefined(() => readFileSync(join(gitDirectory, 'config'), 'utf8').split('\n')) ?? [];
  let isInside = false;
  for (const line of lines.map((each) => each.trim())) {
    if (line.startsWith('[')) isInside = line.startsWith(`[${section}]`);
    const [name = '', ...value] = line.split('=');
    if (isInside && name.trimEnd().toLowerCase() === key) return value.join('=').trim().replace(/^"|"$/g, '');
  }
  return undefined;
}

/** Our environment as git is to have it, and the options that go before its command. */
export function surroundingsOf(named: NamedRepository | undefined): { env: NodeJS.ProcessEnv; options: string[] } {
  const isKept = (name: string): boolean => !MEDDLING.test(name) && (!!named || !OF_ONE_REPOSITORY.test(name));
  return {
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => isKept(name))),
    options: [
      // Without this `git status` refreshes the index, and its lock can fail the agent's own commit.
      '--no-optional-locks',
      ...(named?.gitDirectory ? [`--git-dir=${named.gitDirectory}`] : []),
      ...(named ? [`--work-tree=${named.top}`] : []),
    ],
  };
}
