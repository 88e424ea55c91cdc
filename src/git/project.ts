// Read from git's files, so that a project has the same id, and so the same memory, where git cannot be run.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { destinationOf } from '../platform/confined.ts';
import { orUndefined } from '../platform/failure.ts';
import { configured, namedRepositoryAround } from './environment.ts';

/** One working tree of a project: the main one, or a worktree. */
export interface Checkout {
  /** The top of the working tree, or the directory itself outside git. */
  top: string;
  /** Absent when HEAD is detached. */
  branch?: string;
}

export interface Project {
  /** Its remote, as `host/path`, so that clones and machines agree; without one, its directory. */
  id: string;
  /** The top of the main working tree, or the directory itself outside git. */
  directory: string;
  /** The one in which it was found. */
  checkout: Checkout;
}

/** A repository in the reftable format keeps this in `HEAD`, and its real branch elsewhere. */
const NO_BRANCH = '.invalid';
const URL_ADDRESS = /^(?!file:)\w[\w+]*:\/\/(?:[^/]*@)?([^/:@]+)(?::\d+)?\/(.*)/;
const SCP_ADDRESS = /^(?:[^/@]*@)?([^/:@]{2,}):(?!\/\/)\/?(.*)/;

export function projectAt(start: string): Project {
  const here = destinationOf(resolve(start));
  const found = repositoryAround(here);
  if (!found) return { id: here, directory: here, checkout: { top: here } };
  const { top, gitDirectory } = found;
  const common = destinationOf(resolve(gitDirectory, read(gitDirectory, 'commondir').trim()));
  const directory = basename(common) === '.git' ? dirname(common) : top;
  // The worktrees of a bare repository have no main one, and are one project all the same.
  const hasNoMainTree = directory === top && basename(common) !== '.git' && existsSync(join(gitDirectory, 'commondir'));
  const home = hasNoMainTree ? common.replace(/[\\/]\.bare$|\.git$/, '') : directory;
  const url = configured(common, 'remote "origin"', 'url');
  const [, branch] = /^ref: refs\/heads\/(.+)/.exec(read(gitDirectory, 'HEAD')) ?? [];
  return {
    id: url ? remoteId(url, directory) : home,
    directory,
    checkout: { top, branch: branch === NO_BRANCH ? undefined : branch },
  };
}

export function checkoutAt(start: string): Checkout {
  return projectAt(start).checkout;
}

/** Tells "there is none" from git's other reasons to refuse, which only its wording would. */
export function looksLikeRepository(directory: string): boolean {
  const found = existsSync(directory) && repositoryAround(destinationOf(resolve(directory)));
  return !!found && existsSync(join(found.gitDirectory, 'HEAD'));
}

/** What was written before the project had a remote is its own too. */
export function idsOf({ id, directory }: Project): string[] {
  return [id, directory];
}

export function projectName(id: string): string {
  return id.split(/[\\/]/).findLast(Boolean) ?? id;
}

function repositoryAround(start: string): { top: string; gitDirectory: string } | undefined {
  const named = namedRepositoryAround(start);
  if (named?.gitDirectory) return { top: named.top, gitDirectory: named.gitDirectory };
  const top = workingTreeAround(start);
  if (top === undefined) return undefined;
  return { top: named?.top ?? top, gitDirectory: resolve(top, /^gitdir: (.+)/.exec(read(top, '.git'))?.[1] ?? '.git') };
}

/** A home directory that is kept in git does not make one project of every folder in it. */
function workingTreeAround(start: string): string | undefined {
  const home = destinationOf(homedir());
  for (let folder = start; folder !== home && folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
  }
  return undefined;
}

/** The same over HTTPS and SSH, and free of credentials. */
function remoteId(url: string, directory: string): string {
  const [, host, path = ''] = URL_ADDRESS.exec(url) ?? SCP_ADDRESS.exec(url) ?? [];
  if (host && !isAbsolute(url)) return `${host}/${path.replace(/(?<!\/)\/+$/, '').replace(/\.git$/, '')}`.toLowerCase();
  return resolve(directory, url.replace(/^file:\/\//, '').replace(/[\\/]\.git$/, ''));
}

function read(folder: string, name: string): string {
  return orUndefined(() => readFileSync(join(folder, name), 'utf8')) ?? '';
}
