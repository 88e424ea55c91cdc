// What a bundle adds to a handoff's Markdown: what is written here is read back here.
import { createHash } from 'node:crypto';
import { type Bytes, toBuffer } from '../text/bytes.ts';

export const FORMAT_VERSION = 1;
export const README = 'README.md';
export const PATCH = 'diff.patch';
export const INFLIGHT = 'inflight.json';

export const FORMAT_LINE = `<!-- handoff-tui bundle, format ${FORMAT_VERSION} -->`;
const FOLDER_NAME = /^session-\d{4}-\d\d-\d\d-(.+)$/;
const PATCH_LINE =
  /^(?:[-*+] +)?Patch: .{0,80}? against (?:commit `?([0-9a-f]{40,64})`?|no commit) ?\(sha256 `?([0-9a-f]{12})`?\)/m;
const OPENING_FENCE = /\n\n?(`{3,})diff[ \t]*\n/;

export function folderName(date: string, slug: string): string {
  return `session-${date}-${slug}`;
}

/** Nothing, if the folder is not named as a bundle is. */
export function slugOfFolder(name: string): string | undefined {
  return FOLDER_NAME.exec(name)?.[1];
}

export function formatOf(text: string): number | undefined {
  const [, version] = /^<!-- handoff-tui bundle, format (\d+) -->/m.exec(text) ?? [];
  return version === undefined ? undefined : Number(version);
}

export function checksumOf(patch: Bytes): string {
  return createHash('sha256').update(toBuffer(patch)).digest('hex').slice(0, 12);
}

/** In plain view, since a comment would not survive being copied from a rendered page. */
export function patchLine(files: string, base: string | undefined, patch: Bytes): string {
  return `- Patch: ${files}, against ${base ? `commit ${base}` : 'no commit'} (sha256 ${checksumOf(patch)}).`;
}

export function readPatchLine(text: string): { base?: string; checksum: string } | undefined {
  const [, base, checksum] = PATCH_LINE.exec(text) ?? [];
  return checksum === undefined ? undefined : { base, checksum };
}

export function inlineDiff(diff: string): string {
  const longestRun = (diff.match(/`{3,}/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}diff\n${diff}${fence}`;
}

/** A text, cut round its inline diff. `block` is the diff with its fences. */
export function splitAtInlineDiff(text: string): { before: string; block: string; diff?: string; after: string } {
  const opening = OPENING_FENCE.exec(text);
  if (opening) {
    const start = opening.index + opening[0].length;
    let end = start;
    for (const line of text.slice(start).split('\n')) {
      const next = end + line.length;
      if (end > start && line.trimEnd() === opening[1]) {
        const [before, block] = [text.slice(0, opening.index), text.slice(opening.index, next)];
        return { before, block, diff: text.slice(start, end), after: text.slice(next) };
      }
      end = next + 1;
    }
  }
  return { before: text, block: '', after: '' };
}

export function withoutInlineDiff(text: string): string {
  const { before, after } = splitAtInlineDiff(text);
  return before + after;
}
