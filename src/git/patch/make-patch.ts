import { mkdir, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Bytes, decodeUtf8 } from '../../text/bytes.ts';
import { redact } from '../../text/redact.ts';
import { type Choice, chooseFiles, type LeftOut } from './choose-files.ts';
import { dirtyPaths, fieldsOf, type Git, gitIn, listOf, pathIn } from './git-bytes.ts';

export interface FilePatch {
  /** Two for a rename, the old one first. */
  paths: string[];
  change: 'added' | 'deleted' | 'renamed' | 'changed';
  diff: Bytes;
}

export interface Patch {
  files: FilePatch[];
  leftOut: LeftOut[];
}

const CHANGES: Record<string, FilePatch['change']> = { A: 'added', D: 'deleted', R: 'renamed' };

/**
 * The difference between a commit (nothing, before the first) and the working tree.
 * It is staged in an index and an object folder of our own, so the repository is only read.
 */
export async function makePatch(
  top: string,
  commit: string | undefined,
  isIgnored: (path: string) => boolean = () => false,
): Promise<Patch> {
  const repository = gitIn(top);
  const paths = (await dirtyPaths(repository)).filter((path) => !isIgnored(decodeUtf8(path)));
  if (paths.length === 0) return { files: [], leftOut: [] };

  const scratch = await mkdtemp(join(tmpdir(), 'handoff-patch-'));
  try {
    const objects = resolve(top, decodeUtf8(await repository(['rev-parse', '--git-path', 'objects'])).trimEnd());
    await mkdir(join(scratch, 'objects'));
    const git = gitIn(top, {
      GIT_INDEX_FILE: join(scratch, 'index'),
      GIT_OBJECT_DIRECTORY: join(scratch, 'objects'),
      // Quoted, since a path may hold the separator.
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects),
    });
    const base = commit ?? (await git(['mktree'])).trim();
    const choice = await chooseFiles(git, top, base, paths);
    await stage(git, base, choice);
    await keepLineEndings(git, top, choice.present, join(scratch, 'checkout'));
    return withoutSecrets(await diffsOf(git, base, '--binary'), await diffsOf(git, base, '--text'), choice.leftOut);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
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

async function diffsOf(git: Git, base: string, form: '--binary' | '--text'): Promise<FilePatch[]> {
  const compare = ['diff-index', '--cached', '--find-renames', base];
  const [listing, output] = await Promise.all([
    git([...compare, '--name-status', '-z']),
    git([...compare, '-p', form]),
  ]);
  // A file that became a link is shown as two diffs under the same first line.
  const diffs = new Map<Bytes, Bytes>();
  for (const diff of output.split(/(?<=\n)(?=diff --git )/)) {
    const heading = diff.slice(0, diff.indexOf('\n'));
    diffs.set(heading, (diffs.get(heading) ?? '') + diff);
  }
  const fields = fieldsOf(listing);
  return [...diffs.values()].filter(Boolean).map((diff) => {
    const change = CHANGES[fields.shift()?.[0] ?? ''] ?? 'changed';
    return { paths: fields.splice(0, change === 'renamed' ? 2 : 1).map(decodeUtf8), change, diff };
  });
}

/** A secret cannot be redacted from a patch without the marker ending up in someone's code. */
function withoutSecrets(files: FilePatch[], readable: FilePatch[], leftOut: LeftOut[]): Patch {
  const nameOf = ({ paths }: FilePatch): string => paths.join(' -> ');
  const tainted = new Set(readable.filter(({ diff }) => holdsSecret(diff)).map(nameOf));
  return {
    files: files.filter((file) => !tainted.has(nameOf(file))),
    leftOut: [...[...tainted].map((path) => ({ path, reason: 'whose change holds a secret' })), ...leftOut],
  };
}

/** Removed lines and context travel too. Without its NULs, UTF-16 reads as any other text. */
function holdsSecret(diff: Bytes): boolean {
  const text = diff.replace(/^[-+ ]|\0/gm, '');
  return redact(text) !== text;
}
