import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { directories } from '../../platform/directories.ts';
import { orUndefined } from '../../platform/failure.ts';
import { installedPath } from '../../platform/installation.ts';
import { replaceFile } from '../../store/files.ts';
import type { Hosted, Launch } from '../agent.ts';
import { keepsNoSession } from './arguments.ts';
import { PI_VARIABLES } from './protocol.ts';

const WITHOUT_SESSION = '--no-session leaves no transcript, so /compact is left to pi.';

/** Returns the files that could be written. Their paths are in the system prompt, so they are the same at each launch. */
function writeSkills(skills: Launch['skills']): string[] {
  return skills.flatMap(({ path, content }) => {
    const file = join(directories.cache, 'pi', path);
    const isWritten = (): boolean => orUndefined(() => readFileSync(file, 'utf8')) === content;
    if (!isWritten()) orUndefined(() => replaceFile(file, content, { fsync: false }));
    return isWritten() ? [file] : [];
  });
}

export function hosted({ args, skills, recallServer }: Launch): Hosted {
  if (keepsNoSession(args)) return { args: [...args], withoutHooks: WITHOUT_SESSION };
  const skillArguments = writeSkills(skills).flatMap((file) => ['--skill', file]);
  return {
    args: ['--extension', installedPath('pi/handoff-tui.ts'), ...skillArguments, ...args],
    env: { [PI_VARIABLES.recallServer]: recallServer ? JSON.stringify(recallServer) : '' },
    restore: () => writeSkills(skills),
  };
}
