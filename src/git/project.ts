import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { destinationOf } from '../platform/confined.ts';
import { orUndefined } from '../platform/failure.ts';

export interface Project {
  /** Its remote, as `host/path`, so that clones and machines agree; without one, its directory. */
  id: string;
  /** The top of the main working tree, or the directory itself outside git. */
  directory: string;
}

/** Reads git's files, so that a project has the same id, and so the same memory, where git cannot be run. */
export function projectAt(start: string): Project {
  const here = destinationOf(resolve(start));
  const top = workingTreeAround(here);
  if (top === undefined) return { id: here, directory: here };
  const gitDirectory = commonGitDirectory(top);
  const directory = basename(gitDirectory) === '.git' ? dirname(gitDirectory) : top;
  const [, url] = /^\s*\[remote "origin"\][^[]*?^\s*url\s*=\s*"?(.+?)"?\s*$/m.exec(read(gitDirectory, 'config')) ?? [];
  return { id: url === undefined ? directory : remoteId(url, directory), directory };
}

/** What was written before the project had a remote is its own too. */
export function idsOf({ id, directory }: Project): string[] {
  return [id, directory];
}

export function projectName(id: string): string {
  return id.split(/[\\/]/).findLast(Boolean) ?? id;
}

/** A home directory that is kept in git does not make one project of every folder in it. */
function workingTreeAround(start: string): string | undefined {
  const home = destinationOf(homedir());
  for (let folder = start; folder !== home && folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
  }
  return undefined;
}

function commonGitDirectory(top: string): string {
  const own = resolve(top, /^gitdir: (.+)/.exec(read(top, '.git'))?.[1] ?? '.git');
  return destinationOf(resolve(own, read(own, 'commondir').trim()));
}

/** The same over HTTPS and SSH, and free of credentials. */
function remoteId(url: string, directory: string): string {
  const address =
    /^(?!file:)\w[\w+]*:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/(.*)|^(?:[^/]*@)?([^/:]{2,}):(?!\/\/)\/?(.*)/.exec(url);
  if (address && !isAbsolute(url)) {
    const path = (address[2] ?? address[4] ?? '').replace(/(?:\.git)?\/*$/, '');
    return `${address[1] ?? address[3]}/${path}`.toLowerCase();
  }
  return resolve(directory, url.replace(/^file:\/\//, '').replace(/[\\/]\.git$/, ''));
}

function read(folder: string, name: string): string {
  return orUndefined(() => readFileSync(join(folder, name), 'utf8')) ?? '';
}
