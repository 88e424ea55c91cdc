import type { FilePatch, Patch } from '../git/patch/make-patch.ts';
import type { WorkTree } from '../git/patch/work-tree.ts';
import { decodeUtf8, encodeUtf8 } from '../text/bytes.ts';
import { oneLine, plainText } from '../text/plain-text.ts';
import { safeText } from '../text/redact.ts';
import { shellWord } from '../text/shell-word.ts';
import { counted } from '../text/wording.ts';
import { inlineDiff, PATCH, patchLine } from './bundle-format.ts';
import type { Receiver } from './receiver.ts';

const MOST_INLINE_LINES = 500;
/** A minified file is one line. */
const LONGEST_INLINE = 60_000;
const MOST_LISTED = 200;

type Scrub = (text: string) => string;

/** What a bundle adds to section C: how to get to the code as it is here. */
export function gitNotes(tree: WorkTree, patch: Patch, receiver: Receiver, scrub: Scrub): string {
  const clean: Scrub = (line) => scrub(safeText(line)).replaceAll('\n', ' ');
  const { files, leftOut } = patch;
  const isOutside = receiver.kind !== 'same-tree';
  const diff = files.map((file) => file.diff).join('');
  const isShort = diff.length <= LONGEST_INLINE && diff.split('\n').length - 1 <= MOST_INLINE_LINES;
  const inline = isOutside && isShort ? files.filter((file) => survivesAsText(file, scrub)) : [];
  const listed = files.filter((file) => !inline.includes(file));

  const lines = [
    ...(isOutside ? wayToTheBase(tree, files.length > 0) : []),
    ...atMost(
      leftOut.map(({ path, reason }) => `- Left out of the patch: ${path}, ${reason}.`),
      '- Left out too:',
    ),
  ];
  if (files.length > 0) {
    const advice = isOutside && receiver.kind !== 'web-chat' ? APPLY_ADVICE : '';
    lines.push(patchLine(counted(files.length, 'uncommitted file'), tree.commit, diff) + advice);
  }
  if (listed.length > 0) lines.push(`- In ${PATCH} only:`, ...atMost(listed.map(summaryOf), '  - and'));
  const block = inline.length > 0 ? ['', inlineDiff(decodeUtf8(inline.map((file) => file.diff).join('')))] : [];
  return [...lines.map(clean), ...block].join('\n');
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

/** A diff is shown only if it can be shown exactly: what is shown may be pasted and applied. */
function survivesAsText({ diff }: FilePatch, scrub: Scrub): boolean {
  return encodeUtf8(scrub(plainText(decodeUtf8(diff)))) === diff;
}

function summaryOf({ paths, change, diff }: FilePatch): string {
  const hunks = diff.slice(diff.search(/\n@@|$/));
  const count = (sign: string): number => hunks.split(`\n${sign}`).length - 1;
  const size = hunks === '' ? '' : `, +${count('+')} -${count('-')}`;
  return `  - ${oneLine(paths.join(' -> '))} (${change}${diff.includes('\nGIT binary patch\n') ? ', binary' : size})`;
}

function atMost(lines: string[], lead: string): string[] {
  const rest = lines.length - MOST_LISTED;
  return rest > 0 ? [...lines.slice(0, MOST_LISTED), `${lead} ${counted(rest, 'more file')}.`] : lines;
}
