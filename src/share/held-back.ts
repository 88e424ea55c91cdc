// A secret cannot be redacted from a patch without the marker ending up in someone's code, so its file stays behind.
import type { LeftOut } from '../git/patch/choose-files.ts';
import type { FilePatch } from '../git/patch/make-patch.ts';
import { secretsInFile } from '../secrets/in-file.ts';
import { type Bytes, decodeUtf8 } from '../text/bytes.ts';

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

export interface CheckedFile extends FilePatch {
  /** The first that the diff would carry: in an added line, a removed one or one of context. */
  secret?: { place: string; kind: string };
}

/** Lines of a file, counted from 1. */
interface Span {
  first: number;
  last: number;
}

type Side = 'before' | 'after';

/** Secrets are looked for in the whole file, since the lines round one often say what it is. */
export function checkForSecrets(file: FilePatch): CheckedFile {
  const texts = textsOf(file.inFull);
  const found = {
    before: secretsInFile(texts.before, file.paths[0] ?? ''),
    after: secretsInFile(texts.after, file.paths.at(-1) ?? ''),
  };
  if (found.before.length + found.after.length === 0) return file;
  const [secret] = (['after', 'before'] as const).flatMap((side) => {
    const spans = spansOf(file.diff, side);
    const carried = found[side].find(({ line, lastLine }) =>
      spans.some(({ first, last }) => line <= last && lastLine >= first),
    );
    return carried ? { place: `${side === 'before' ? 'old ' : ''}line ${carried.line}`, kind: carried.kind } : [];
  });
  return { ...file, diff: withoutHeadings(file.diff), secret };
}

/** For a patch that is all there is, with no files to read round its hunks. */
export function patchHoldsSecret(patch: Bytes): boolean {
  return patch.split(/(?<=\n)(?=diff --git )/).some((diff) => {
    const heading = decodeUtf8(diff.slice(0, diff.indexOf('\n')));
    const path = heading.slice(heading.lastIndexOf(' b/') + ' b/'.length);
    return Object.values(textsOf(diff)).some((text) => secretsInFile(text, path).length > 0);
  });
}

export function heldBack({ paths, secret }: CheckedFile): LeftOut {
  return { path: paths.at(-1) ?? '', place: secret?.place, reason: 'whose change holds a secret' };
}

export function nameOf({ path, place }: Pick<LeftOut, 'path' | 'place'>): string {
  return place ? `${path} (${place})` : path;
}

/** Without its mark and its NULs, UTF-16 reads as any other text. */
function textsOf(inFull: Bytes): Record<Side, string> {
  const lines: Record<Side, Bytes[]> = { before: [], after: [] };
  let isInHunk = false;
  for (const line of inFull.split('\n')) {
    isInHunk = line.startsWith('@@ ') || (isInHunk && !line.startsWith('diff '));
    if (isInHunk && (line[0] === ' ' || line[0] === '-')) lines.before.push(line.slice(1));
    if (isInHunk && (line[0] === ' ' || line[0] === '+')) lines.after.push(line.slice(1));
  }
  const textOf = (side: Side): string =>
    decodeUtf8(lines[side].join('\n').replace(/^(?:\xff\xfe|\xfe\xff|\xef\xbb\xbf)|\0/g, ''));
  return { before: textOf('before'), after: textOf('after') };
}

/** The lines that a diff shows. A binary one holds all of both files. */
function spansOf(diff: Bytes, side: Side): Span[] {
  if (diff.includes('\nGIT binary patch\n')) return [{ first: 1, last: Number.POSITIVE_INFINITY }];
  return diff.split('\n').flatMap((line) => {
    const [first, count = '1'] = HUNK.exec(line)?.slice(side === 'before' ? 1 : 3) ?? [];
    return first === undefined ? [] : { first: Number(first), last: Number(first) + Number(count) - 1 };
  });
}

/** Git heads a hunk with a line from further up, which may be the secret's. Applying does not need it. */
function withoutHeadings(diff: Bytes): Bytes {
  return diff
    .split('\n')
    .map((line) => HUNK.exec(line)?.[0] ?? line)
    .join('\n');
}
