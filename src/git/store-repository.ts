import { existsSync } from 'node:fs';
import { appendFile, mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Failure } from '../platform/failure.ts';
import { type Git, gitAt } from './client.ts';

interface Author {
  name: string;
  email: string;
}

/** The blob at each path. */
export type Tree = Map<string, string>;

const REMOTE = 'origin';
const DEFAULT_BRANCH = 'main';
/** Few enough for the shortest command line, which is Windows's. */
const PATHS_PER_COMMAND = 200;
/** No git command on a store of notes holds a lock for this long: its process was killed. */
const ABANDONED_LOCK_MS = 60_000;

/** Whatever the user's own git is set to do, files travel byte for byte. */
const ATTRIBUTES = '* -text -filter -ident\n';
/** Placeholders, what editors and sync clients keep for themselves, and what a killed write leaves behind. */
const UNSENT = ['.*', '.*/**', '*.md.[0-9]*[0-9]', '*.json.[0-9]*[0-9]', '*.patch.[0-9]*[0-9]'];

/** The git repository at the memory store's root. It is only a way of moving files: no merge is left to git. */
export class StoreRepository {
  readonly #git: Git;
  readonly #gitDirectory: string;

  private constructor(root: string, { name, email }: Author) {
    this.#git = gitAt(root, { config: [`user.name=${name}`, `user.email=${email}`], isOurs: true });
    this.#gitDirectory = join(root, '.git');
  }

  /** Makes the repository if need be. A remote that is given is remembered. */
  static async open(root: string, author: Author, remote: string | undefined): Promise<StoreRepository> {
    const noRemote = new Failure(`${root} has no git remote yet. Name it once: memory sync --remote URL`);
    const isNew = !existsSync(join(root, '.git'));
    if (isNew && remote === undefined) throw noRemote;
    await mkdir(root, { recursive: true, mode: 0o700 });
    const repository = new StoreRepository(root, author);
    const git = repository.#git;
    if (isNew) await git('init', `--initial-branch=${DEFAULT_BRANCH}`);
    if (!(await stat(repository.#gitDirectory)).isDirectory()) {
      throw new Failure(`${root} is a worktree or a submodule. Give the store a clone of its own.`);
    }
    const isKnown = (await repository.#lines('remote')).includes(REMOTE);
    if (remote !== undefined) await git('remote', isKnown ? 'set-url' : 'add', '--', REMOTE, remote);
    else if (!isKnown) throw noRemote;
    await repository.#prepare();
    return repository;
  }

  /** The branch that the remote keeps the store on, and its newest commit unless it has none yet. */
  async fetch(): Promise<{ branch: string; commit?: string }> {
    await this.#git('fetch', '--progress', '--prune', REMOTE);
    const names = await this.#lines('for-each-ref', '--format=%(refname:lstrip=3)', `refs/remotes/${REMOTE}`);
    const branches = names.filter((name) => name !== 'HEAD');
    // Machines must agree on it whatever their own branches are called.
    const branch = [DEFAULT_BRANCH, 'master', ...branches].find((name) => branches.includes(name)) ?? DEFAULT_BRANCH;
    return { branch, commit: await this.#resolve(`refs/remotes/${REMOTE}/${branch}`) };
  }

  async push(branch: string): Promise<void> {
    await this.#git('push', '--progress', REMOTE, `HEAD:refs/heads/${branch}`);
  }

  head(): Promise<string | undefined> {
    return this.#resolve('HEAD');
  }

  /** Records the files as they are. With `merged`, that commit is counted as taken in. */
  async commit(subject: string, merged?: string): Promise<void> {
    const unsent = UNSENT.map((pattern) => `:(exclude,glob)**/${pattern}`);
    await this.#git('add', '--all', '--force', '--verbose', '--', ...unsent);
    const [tree = ''] = await this.#lines('write-tree');
    const head = await this.head();
    const tips = [head, merged].filter((tip) => tip !== undefined);
    const parents = tips.length > 1 ? await this.#lines('merge-base', '--independent', ...tips) : tips;
    const [commit] = (await this.#addsNothing(tree, parents))
      ? parents
      : await this.#lines('commit-tree', tree, '-m', subject, ...parents.flatMap((parent) => ['-p', parent]));
    if (commit && commit !== head) await this.#git('update-ref', 'HEAD', commit);
  }

  async commonAncestor(commit: string): Promise<string | undefined> {
    return (await this.head()) && (await this.#lines('merge-base', 'HEAD', commit))[0];
  }

  /** Plain files only: a link from another machine could lead anywhere. */
  async filesAt(commit: string | undefined): Promise<Tree> {
    const listing = commit === undefined ? '' : await this.#git('ls-tree', '-r', '-z', commit);
    const files = listing.matchAll(/(?<=^|\0)100\d+ blob (\w+)\t([^\0]+)/g);
    return new Map(Array.from(files, ([, blob = '', path = '']) => [path, blob]));
  }

  /** Writes a commit's files to a folder apart, from which each can be moved into place whole. */
  async withFilesOf(commit: string, paths: string[], use: (folder: string) => Promise<void>): Promise<void> {
    const folder = join(this.#gitDirectory, 'incoming');
    await rm(folder, { recursive: true, force: true });
    try {
      await this.#git('read-tree', commit);
      for (let start = 0; start < paths.length; start += PATHS_PER_COMMAND) {
        await this.#git(
          'checkout-index',
          `--prefix=${folder}/`,
          '--',
          ...paths.slice(start, start + PATHS_PER_COMMAND),
        );
      }
      await use(folder);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  async #addsNothing(tree: string, [parent, ...others]: string[]): Promise<boolean> {
    if (parent === undefined) return (await this.filesAt(tree)).size === 0;
    return others.length === 0 && tree === (await this.#resolve(`${parent}^{tree}`));
  }

  async #prepare(): Promise<void> {
    const info = join(this.#gitDirectory, 'info');
    await mkdir(info, { recursive: true });
    const attributes = await readFile(join(info, 'attributes'), 'utf8').catch(() => '');
    if (!attributes.includes(ATTRIBUTES)) await appendFile(join(info, 'attributes'), `\n${ATTRIBUTES}`);
    for (const name of (await readdir(this.#gitDirectory)).filter((each) => each.endsWith('.lock'))) {
      const path = join(this.#gitDirectory, name);
      if (Date.now() - (await stat(path)).mtimeMs > ABANDONED_LOCK_MS) await rm(path);
    }
  }

  async #resolve(name: string): Promise<string | undefined> {
    return (await this.#lines('rev-parse', '--quiet', '--verify', name))[0];
  }

  async #lines(...args: string[]): Promise<string[]> {
    return (await this.#git(...args)).split('\n').filter(Boolean);
  }
}
