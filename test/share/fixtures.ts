import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { exportBundle } from '../../src/share/export-bundle.ts';
import { git, handoffOf, put, scratch } from '../memory/fixtures.ts';

export const TOKEN = `ghp_${'a1'.repeat(18)}`;

export const ITEMS = [
  ['goal', 'Add coupons to the cart'],
  ['task', 'Round the total'],
  ['rule', "Don't touch the migrations in this release"],
];

export const settingsOf = (overrides) => ({
  ...{ root: scratch('root'), bundleDir: 'auto', budget: 9500, emailAllowList: 'none' },
  ...overrides,
});

export function repositoryWith(files) {
  const folder = put(scratch('shop'), files);
  git(folder, 'init');
  git(folder, 'add', '.');
  git(folder, 'commit', '--allow-empty', '-m', 'Start');
  return folder;
}

export function cloneOf(repository) {
  const folder = scratch('clone');
  git(folder, 'clone', repository, '.');
  return folder;
}

export function exportFrom(directory, { items = ITEMS, sessionId, settings = settingsOf(), ...request } = {}) {
  return exportBundle({ handoff: handoffOf(directory, items, sessionId), settings, ...request });
}

/** Every file's bytes and mode, and every link's target. Names are bytes too. */
export function contentOf(folder, { withGit = false } = {}, prefix = '') {
  const at = (path) => Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(path, 'latin1')]);
  const names = readdirSync(at(prefix), 'latin1').filter((name) => withGit || name !== '.git');
  const entries = names.map((name) => {
    const path = join(prefix, name);
    const stats = lstatSync(at(path));
    if (stats.isDirectory()) return contentOf(folder, { withGit }, path);
    if (stats.isSymbolicLink()) return { [path]: `-> ${readlinkSync(at(path))}` };
    return { [path]: `${stats.mode & 0o100 ? 'x' : '-'} ${readFileSync(at(path), 'latin1')}` };
  });
  return Object.assign({}, ...entries);
}
