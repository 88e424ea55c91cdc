import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { namedRepositoryAround } from '../git/environment.ts';
import type { Settings } from '../settings/definitions.ts';
import { README, slugOfFolder } from './bundle-format.ts';

export type BundleSettings = Pick<Settings, 'root' | 'bundleDir'>;

export interface ListedBundle {
  folder: string;
  slug: string;
  /** The handoff's file, and when it was written. */
  path: string;
  modifiedAt: number;
}

/** Where new bundles go, for work in the tree whose top is given. */
export function bundleHome({ root, bundleDir }: BundleSettings, top: string): string {
  return bundleDir === 'auto' ? join(root, 'Bundles') : resolve(top, bundleDir);
}

/** Those in the store and those kept in the tree round `directory`, newest first. */
export function listBundles(settings: BundleSettings, directory: string): ListedBundle[] {
  const top = namedRepositoryAround(directory)?.top ?? topOf(directory);
  const homes = new Set([settings.bundleDir, 'auto'].map((bundleDir) => bundleHome({ ...settings, bundleDir }, top)));
  const bundles = [...homes].filter(isFolder).flatMap((home) =>
    readdirSync(home).flatMap((name) => {
      const slug = slugOfFolder(name);
      const folder = join(home, name);
      const path = join(folder, README);
      return slug && existsSync(path) ? { folder, slug, path, modifiedAt: statSync(path).mtimeMs } : [];
    }),
  );
  // A clone or a sync gives every file the same time, so the date in the name comes first.
  const dateOf = ({ folder, slug }: ListedBundle): number =>
    Date.parse(folder.slice(-slug.length - 11, -slug.length - 1));
  return bundles.sort((first, second) => dateOf(second) - dateOf(first) || second.modifiedAt - first.modifiedAt);
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function topOf(directory: string, folder: string = directory): string {
  if (existsSync(join(folder, '.git'))) return folder;
  return resolve(folder, '..') === folder ? directory : topOf(directory, resolve(folder, '..'));
}
