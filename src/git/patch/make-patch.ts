import { mkdir, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { type Bytes, decodeUtf8 } from '../../text/bytes.ts';
import { type Choice, chooseFiles, type LeftOut } from './choose-files.ts';
import { dirtyPaths, fieldsOf, type Git, gitIn, listOf, pathIn } from './git-bytes.ts';
import { withScratchFolder } from './scratch-folder.ts';

export interface FilePatch {
  /** Two for a rename, the old one first. */
  paths: string[];
  change: 'added' | 'deleted' | 'renamed' | 'changed';
  diff: Bytes;
  /** The same change with every line of the file round it, and as text even if it is binary. */
  inFull: Bytes;
}

export interface Patch {
  files: FilePatch[];
  leftOut: LeftOut[];
}

/** Each is given a path from the top of the working tree. */
export interface Preferences {
  isIgnored(path: string): boolean;
  comesFirst(path: string): boolean;
}

const CHANGES: Record<string, FilePatch['change']> = { A: 'added', D: 'deleted', R: 'renamed' };
/** More lines than the largest file can have. */
const ALL_CONTEXT = '--unified=10000000';

/**
 * The difference between a commit (nothing, before the first) and the working tree.
 * It is staged in an index and an object folder of our own, so the repository is only read.
 */
export async function makePatch(
  top: string,
  commit: string | undefined,
  { isIgnored, comesFirst }: Preferences,
): Promise<Patch> {
  const repository = gitIn(top);
  const paths = (await dirtyPaths(repository)).filter((path) => !isIgnored(decodeUtf8(path)));
  if (paths.length === 0) return { files: [], leftOut: [] };
  const objects = resolve(top, decodeUtf8(await repository(['rev-parse', '--git-path', 'objects'])).trimEnd());

  return withScratchFolder(async (scratch) => {
    await mkdir(join(scratch, 'objects'));
    const git = gitIn(top, {
      GIT_INDEX_FILE: join(scratch, 'index'),
      GIT_OBJECT_DIRECTORY: join(scratch, 'objects'),
      // Quoted, since a path may hold the separator.
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects),
    });
    const base = commit ?? (await git(['mktree'])).trim();
    const choice = await chooseFiles(git, top, base, paths, comesFirst);
    await stage(git, base, choice);
    await keepLineEndings(git, top, choice.present, join(scratch, 'checkout'));
    const files = await changesSince(git, base);
    const isFirst = (file: FilePatch): boolean => file.paths.some(comesFirst);
    return { files: [...files.filter(isFirst), ...files.filter((file) => !isFirst(file))], leftOut: choice.leftOut };
  });
}

async function stage(git: Git, base: string, { gone, present }: Choice): Promise<void> {
  await git(['read-tree', base]);
  await git(['update-index', '--force-remove', '-z', '--stdin'], listOf(gone));
  await git(['update-index', '--add', '--replace', '-z', '--stdin'], listOf(present));
}

/** Git may be set to drop a file's CRs. Where a checkout would not bring them back, it is staged byte for byte. */
async function keepLineEndings(git: Git, top: string, paths: Bytes[], checkout: string): Promise<void> {
  const withReturns = new Map<Bytes, Buffer>();
  const wanted = new Set(paths);
  const modes = new Map<Bytes, string>();
  for (const entry of fieldsOf(await git(['ls-files', '--stage', '-z']))) {
    const path = entry.slice(entry.indexOf('\t') + 1);
    if (!wanted.has(path) || !entry.startsWith('100')) continue;
    const content = await readFile(pathIn(top, path));
    if (content.includes('\r\n')) withReturns.set(path, content);
    modes.set(path, entry.slice(0, entry.indexOf(' ')));
  }
  if (withReturns.size === 0) return;
  await git(['checkout-index', `--prefix=${checkout}/`, '-z', '--stdin'], listOf([...withReturns.keys()]));
  for (const [path, content] of withReturns) {
    if (content.equals(await readFile(pathIn(checkout, path)))) continue;
    const blob = await git(['hash-object', '-w', '--no-filters', '--stdin'], content.toString('latin1'));
    await git(['update-index', '-z', '--index-info'], `${modes.get(path)} ${blob.trim()}\t${path}\0`);
  }
}

async function changesSince(git: Git, base: string): Promise<FilePatch[]> {
  const compare = ['diff-index', '--cached', '--find-renames', base];
  const [fields, diffs, inFull] = await Promise.all([
    git([...compare, '--name-status', '-z']).then(fieldsOf),
    git([...compare, '--patch', '--binary']).then(byFile),
    git([...compare, '--patch', '--text', ALL_CONTEXT]).then(byFile),
  ]);
  return diffs.map((diff, index) => {
    const change = CHANGES[fields.shift()?.[0] ?? ''] ?? 'changed';
    const paths = fields.splice(0, change === 'renamed' ? 2 : 1).map(decodeUtf8);
    return { paths, change, diff, inFull: inFull[index] ?? '' };
  });
}

/** A file that became a link is shown as two diffs under the same first line. */
function byFile(output: Bytes): Bytes[] {
  const diffs = new Map<Bytes, Bytes>();
  for (const diff of output.split(/(?<=\n)(?=diff --git )/)) {
    const heading = diff.slice(0, diff.indexOf('\n'));
    diffs.set(heading, (diffs.get(heading) ?? '') + diff);
  }
  return [...diffs.values()].filter(Boolean);
}
