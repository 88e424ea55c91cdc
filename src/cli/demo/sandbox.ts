import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gitAt } from '../../git/client.ts';

/** A throwaway home and project, and an environment made from nothing, in which no real account can be found. */
export interface Sandbox {
  root: string;
  home: string;
  project: string;
  env: Record<string, string>;
  remove(): void;
}

export async function createSandbox(files: Record<string, string>): Promise<Sandbox> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'handoff-')));
  const home = join(root, 'home');
  const project = join(home, 'shop');
  const temporary = join(root, 'tmp');
  for (const folder of [project, temporary]) mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), content);
  }
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = Demo\nemail = demo@example.invalid\n');
  const env = {
    HOME: home,
    TMPDIR: temporary,
    PATH: process.env.PATH ?? '',
    TERM: 'xterm-256color',
    LANG: 'C.UTF-8',
    SHELL: '/bin/bash',
    GIT_CONFIG_NOSYSTEM: '1',
  };
  const git = gitAt(project, { env, isOurs: true });
  // Without git the project is a plain folder, which section C then says.
  await git('init', '-b', 'main')
    .then(() => git('add', '--verbose', '.'))
    .then(() => git('commit', '-m', 'Open the shop'))
    .catch(() => {});
  return { root, home, project, env, remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }) };
}
