import type { FilePatch } from '../git/patch/make-patch.ts';
import type { WorkTree } from '../git/patch/work-tree.ts';
import { safeText } from '../secrets/redact.ts';
import { type Bytes, decodeUtf8, encodeUtf8 } from '../text/bytes.ts';
import { oneLine, plainText } from '../text/plain-text.ts';
import { shellWord } from '../text/shell-word.ts';
import { counted } from '../text/wording.ts';
import { inlineDiff, PATCH, patchLine } from './bundle-format.ts';
import type { BundledFile, BundledWork } from './bundled-work.ts';
import { nameOf } from './held-back.ts';
import type { Receiver } from './receiver.ts';

const MOST_INLINE_LINES = 500;
/** A minified file is one line. */
const LONGEST_INLINE = 60_000;
const MOST_LISTED = 200;
const MOST_OMITTED = 20;

type Scrub = (text: string) => string;

/** What a bundle adds to section C: how to get to the code as it is here. */
export function gitNotes(tree: WorkTree, { files, leftOut }: BundledWork, receiver: Receiver, scrub: Scrub): string {
  const clean: Scrub = (line) => scrub(safeText(line)).replaceAll('\n', ' ');
  const isOutside = receiver.kind !== 'same-tree';
  const shown = [files, files.filter(({ isOwn }) => isOwn)].find((each) => isOutside && isShort(diffOf(each))) ?? [];
  const inline = shown.filter((file) => survivesAsText(file, scrub));
  const listed = files.filter((file) => !inline.includes(file));
  const advice = isOutside && receiver.kind !== 'web-chat' ? APPLY_ADVICE : '';
  const omissions = leftOut.map((file) => `- Left out of the patch: ${nameOf(file)}, ${file.reason}.`);
  // Those with a secret come first, and each is named.
  const mostOmitted = leftOut.filter(({ place }) => place).length + MOST_OMITTED;

  return [
    ...(isOutside ? wayToTheBase(tree, files.length > 0) : []).map(clean),
    ...atMost(omissions, mostOmitted, '- Left out too:').map(clean),
    // All our own words, and no rule of redaction may touch the commit or the checksum.
    ...(files.length > 0
      ? [patchLine(counted(files.length, 'uncommitted file'), tree.commit, diffOf(files)) + advice]
      : []),
    ...(listed.length > 0
      ? [`- In ${PATCH} only:`, ...atMost(listed.map(summaryOf), MOST_LISTED, '  - and').map(clean)]
      : []),
    ...(inline.length > 0 ? ['', inlineDiff(decodeUtf8(diffOf(inline)))] : []),
  ].join('\n');
}

export function diffOf(files: FilePatch[]): Bytes {
  return files.map(({ diff }) => diff).join('');
}

function isShort(diff: Bytes): boolean {
  return diff.length <= LONGEST_INLINE && diff.split('\n').length - 1 <= MOST_INLINE_LINES;
}

const APPLY_ADVICE = ` Apply it with \`handoff-tui pickup --apply\`, or \`git apply ${PATCH}\` at the repository's top.`;

function wayToTheBase({ commit, branch, remote, unpushed, operation }: WorkTree, hasPatch: boolean): string[] {
  const lines: string[] = [];
  const onlyCopy = hasPatch ? ' The patch is the only copy of the uncommitted work.' : '';
  if (!commit) lines.push(`- Nothing is committed yet.${onlyCopy}`);
  else if (!remote)
    lines.push(`- The repository has no remote, so its commits are on the sender's machine only.${onlyCopy}`);
  else {
    lines.push(`- The code: ${remote.url}, ${branch ? `branch ${branch}, ` : ''}commit ${commit.slice(0, 12)}.`);
    const push = ['git', 'push', remote.name, branch ?? 'HEAD:refs/heads/handoff'].map(shellWord).join(' ');
    if (unpushed > 0) {
      lines.push(
        `- Not pushed, and not in the patch: ${counted(unpushed, 'commit')}. The sender must run \`${push}\`.${onlyCopy}`,
      );
    }
  }
  if (operation)
    lines.push(`- A ${operation} is under way. The patch has the files as they stand, with any conflict markers.`);
  return lines;
}

/** A diff is shown only if it can be shown exactly: it may be pasted and applied. No secret goes to a clipboard. */
function survivesAsText({ diff, secret }: BundledFile, scrub: Scrub): boolean {
  return !secret && encodeUtf8(scrub(plainText(decodeUtf8(diff)))) === diff;
}

function summaryOf({ paths, change, diff }: FilePatch): string {
  const hunks = diff.slice(diff.search(/\n@@|$/));
  const count = (sign: string): number => hunks.split(`\n${sign}`).length - 1;
  const size = hunks === '' ? '' : `, +${count('+')} -${count('-')}`;
  return `  - ${oneLine(paths.join(' -> '))} (${change}${diff.includes('\nGIT binary patch\n') ? ', binary' : size})`;
}

function atMost(lines: string[], most: number, lead: string): string[] {
  const rest = lines.length - most;
  return rest > 0 ? [...lines.slice(0, most), `${lead} ${counted(rest, 'more file')}.`] : lines;
}
