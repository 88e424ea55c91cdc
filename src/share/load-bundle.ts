import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { CLOSING_LINE, TITLE_LINE } from '../handoff/render/markdown.ts';
import { findHandoff } from '../handoff/render/parse.ts';
import { slugOf } from '../memory/names.ts';
import { Failure, messageOf } from '../platform/failure.ts';
import { safeText } from '../secrets/redact.ts';
import { type Bytes, encodeUtf8 } from '../text/bytes.ts';
import { decodeText } from '../text/decode-text.ts';
import { someOf } from '../text/wording.ts';
import { type BundleSettings, isFolder, listBundles } from './bundle-folders.ts';
import {
  checksumOf,
  FORMAT_VERSION,
  formatOf,
  PATCH,
  README,
  readPatchLine,
  splitAtInlineDiff,
} from './bundle-format.ts';

export const LARGEST_README = 4 * 2 ** 20;
const LARGEST_PATCH = 128 * 2 ** 20;

export type BundledPatch =
  | { type: 'none' }
  | { type: 'whole'; diff: Bytes; base?: string }
  /** `problem` completes "The patch …". */
  | { type: 'unusable'; problem: string };

export interface Bundle {
  /** Plain and redacted. */
  text: string;
  /** Absent for pasted text. */
  folder?: string;
  patch: BundledPatch;
}

/** Takes a slug, a bundle's folder, a Markdown file, or the Markdown itself. */
export function loadBundle(given: string, settings: BundleSettings, directory: string): Bundle {
  if (given.includes('\n')) return bundleFromText(given, 'The pasted text');
  const path = resolve(directory, given.trim());
  // A slug may well be the name of a folder of the project's too.
  const isPath = /[\\/.]/.test(given) || (existsSync(path) && findSlug(given, settings, directory).length === 0);
  if (isPath) return bundleAt(path);
  const [newest, ...others] = findSlug(given, settings, directory);
  if (newest && others.every(({ slug }) => slug === newest.slug)) return bundleAt(newest.folder);
  const slugsOf = (bundles: { slug: string }[]): string => someOf([...new Set(bundles.map(({ slug }) => slug))], 5);
  if (newest) throw new Failure(`"${given}" fits several bundles: ${slugsOf([newest, ...others])}. Name one in full.`);
  const all = listBundles(settings, directory);
  throw new Failure(
    `There is no bundle "${given}". ${all.length > 0 ? `The newest are ${slugsOf(all)}.` : 'None has been exported yet.'}`,
  );
}

function findSlug(given: string, settings: BundleSettings, directory: string): ReturnType<typeof listBundles> {
  const wanted = slugOf(given);
  const bundles = listBundles(settings, directory);
  const exact = bundles.filter(({ folder, slug }) => slug === wanted || basename(folder) === given);
  return exact.length > 0 ? exact : bundles.filter(({ slug }) => slug.includes(wanted));
}

function bundleAt(path: string): Bundle {
  const readme = isFolder(path) ? join(path, README) : path;
  const text = decodeText(readWithin(readme, LARGEST_README));
  if (basename(readme) !== README) return bundleFromText(text, readme);
  const folder = dirname(readme);
  const patch = existsSync(join(folder, PATCH)) ? readWithin(join(folder, PATCH), LARGEST_PATCH) : undefined;
  return { ...bundleFromText(text, readme, patch?.toString('latin1')), folder };
}

export function bundleFromText(written: string, source: string, patchFile?: Bytes): Bundle {
  if (written.length > LARGEST_README) throw new Failure(`${source} is larger than ${LARGEST_README / 2 ** 20} MiB.`);
  const text = handoffIn(written, source);
  const format = formatOf(text) ?? FORMAT_VERSION;
  if (format > FORMAT_VERSION)
    throw new Failure(`${source} is a bundle of format ${format}. Upgrade handoff-tui to read it.`);
  const inline = splitAtInlineDiff(text).diff;
  return {
    text: safeText(text),
    patch: patchOf(text, patchFile, inline === undefined ? undefined : encodeUtf8(inline)),
  };
}

/** Chats and mail quote or indent what is pasted into them, and put their own words round it. */
function handoffIn(written: string, source: string): string {
  const lines = written.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  const first = lines.findIndex((line) => TITLE_LINE.test(line));
  if (first < 0) throw new Failure(`${source} holds no handoff: there is no line "# Session handoff - …".`);
  const title = lines[first] ?? '';
  const margin = /^[\s>]*$/.exec(title.slice(0, title.search(TITLE_LINE)))?.[0] ?? '';
  const unquoted = (line: string): string =>
    line.startsWith(margin) ? line.slice(margin.length) : line.replace(margin.trimEnd(), '');
  const rest = [title.slice(title.search(TITLE_LINE)), ...lines.slice(first + 1).map(unquoted)];
  const last = rest.findIndex((line) => line.trimEnd() === CLOSING_LINE);
  return rest
    .slice(0, last < 0 ? undefined : last + 1)
    .join('\n')
    .trimEnd();
}

function patchOf(text: string, file: Bytes | undefined, inline: Bytes | undefined): BundledPatch {
  const stated = readPatchLine(text);
  const copy = file ?? inline;
  if (!stated) {
    // Other tools' bundles state no base and no checksum. Ours state both, if they have a patch at all.
    if (copy && formatOf(text) === undefined) return { type: 'whole', diff: copy };
    if (file === undefined && isCutShort(text)) {
      return { type: 'unusable', problem: 'is not in this text, which is cut short. Copy all of it again' };
    }
    return { type: 'none' };
  }
  const diff = withRepairs(copy ?? '').find((repaired) => checksumOf(repaired) === stated.checksum);
  if (diff !== undefined) return { type: 'whole', diff, base: stated.base };
  if (file !== undefined)
    return { type: 'unusable', problem: `in ${PATCH} is not the one that was exported. Copy the bundle again` };
  const damaged = inline !== undefined && !text.includes(`In ${PATCH} only`);
  return {
    type: 'unusable',
    problem: `${damaged ? 'was changed in copying' : 'is not all in this text'}. Pick up the bundle's folder, which has ${PATCH}`,
  };
}

/** A handoff of ours that ends before section C does, where its patch would be stated. */
function isCutShort(text: string): boolean {
  return Boolean(findHandoff(text)?.origin.sessionId) && !/^[# ]{0,4}[DE]\. /m.test(text);
}

/** Undoes what editors and checkouts do to text. The checksum says whether that was all. */
function withRepairs(diff: Bytes): Bytes[] {
  const unix = diff.replaceAll('\r\n', '\n');
  // Text copied from a terminal is padded with spaces.
  const unpadded = unix.replace(/(?<! ) +$/gm, '');
  return [diff, unix, withBlankContext(unix), withBlankContext(unpadded)];
}

/** A blank line of context is one space, which editors trim. After a binary diff's data, a blank line is just that. */
function withBlankContext(diff: Bytes): Bytes {
  let inHunk = false;
  const lines = diff.split('\n').map((line, index, all) => {
    inHunk = line.startsWith('@@ ') || (inHunk && !line.startsWith('diff '));
    return inHunk && line === '' && index < all.length - 1 ? ' ' : line;
  });
  return lines.join('\n');
}

function readWithin(path: string, mostBytes: number): Buffer {
  try {
    if (!existsSync(path)) throw new Error('there is no such file');
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error('it is not a plain file');
    if (stats.size > mostBytes) throw new Error(`it is larger than ${mostBytes / 2 ** 20} MiB`);
    return readFileSync(path);
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${messageOf(error)}.`);
  }
}
