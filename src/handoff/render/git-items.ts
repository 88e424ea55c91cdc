import type { GitState, Repository } from '../../git/git-state.ts';
import type { DirtyFile } from '../../git/status.ts';
import { safeText } from '../../secrets/redact.ts';
import { counted } from '../../text/wording.ts';
import type { ChangedFile } from '../facts/changed-files.ts';
import { isScratch, shownPath } from '../facts/paths.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import { quoted } from './quoting.ts';

const MOST_LISTED = 40;

/** Section C. */
export function gitItems(git: GitState, changed: readonly ChangedFile[]): Item[] {
  if (git.type === 'no-repository') return [makeItem('git', 'Not a git repository.', { key: 'branch' })];
  if (git.type === 'unknown') return [makeItem('git', `Unknown: ${git.reason.replace(/\.$/, '')}.`, { key: 'branch' })];

  const edited = changed.map(({ path }) =>
    (/^(?:[\\/]|\w:)/.test(path) ? shownPath(path, git.root) : git.prefix + path).replaceAll('\\', '/'),
  );
  const editedSet = new Set(edited);
  const isOurs = ({ path }: DirtyFile): boolean =>
    path.endsWith('/') ? edited.some((file) => file.startsWith(path)) : editedSet.has(path);
  const files = git.files.filter(({ path }) => !isScratch(path));
  const scratch = git.files.length - files.length;
  return [
    makeItem('git', `${position(git)}. ${dirt(files, git.stashes)}.`, {
      key: 'branch',
      branch: { name: git.branch && safeText(git.branch), ...git.distance, dirty: files.length },
    }),
    ...(git.commit
      ? [
          makeItem('git', `Last commit: ${git.commit.slice(0, 7)} ${quoted(safeText(git.subject ?? ''), 100)}`, {
            key: 'commit',
          }),
        ]
      : []),
    ...listing('Uncommitted, edited in this session', files.filter(isOurs)),
    ...listing(
      'Uncommitted, changed by a command or by someone else',
      files.filter((file) => !isOurs(file)),
    ),
    ...(scratch > 0
      ? [
          makeItem('dirty-files', `Omitted: ${counted(scratch, 'dirty file')} (locks, logs, scratch)`, {
            key: 'omitted',
          }),
        ]
      : []),
  ];
}

function position({ branch, commit, upstream, distance, onRemote, mergedInto }: Repository): string {
  const name = branch ? `Branch \`${branch}\`` : 'Detached HEAD';
  if (!commit) return `${name}, with no commits yet`;
  const merged = mergedInto ? `, merged into ${mergedInto}` : '';
  if (!upstream) return `${name}, no upstream, ${onRemote ? 'no unpushed commits' : 'unpushed'}${merged}`;
  if (!distance) return `${name}, whose upstream ${upstream} is gone${merged}`;
  const { ahead, behind } = distance;
  return `${name}, ${ahead} ahead of and ${behind} behind ${upstream}, ${ahead > 0 && !onRemote ? 'unpushed' : 'pushed'}${merged}`;
}

function dirt(files: readonly DirtyFile[], stashes: number): string {
  const counts = (['conflicted', 'changed', 'untracked'] as const).flatMap((state) => {
    const count = files.filter((file) => file.state === state).length;
    return count > 0 ? [`${count} ${state}`] : [];
  });
  const stashed = stashes > 0 ? `; ${stashes} ${stashes === 1 ? 'stash' : 'stashes'}` : '';
  return (counts.length > 0 ? `Dirty: ${counts.join(', ')}` : 'Clean') + stashed;
}

function listing(lead: string, files: readonly DirtyFile[]): Item[] {
  if (files.length === 0) return [];
  const names = files
    .slice(0, MOST_LISTED)
    .map(({ path, state }) => path.replaceAll('\n', '\\n') + (state === 'changed' ? '' : ` (${state})`));
  const more = files.length > MOST_LISTED ? `, and ${files.length - MOST_LISTED} more` : '';
  return [makeItem('dirty-files', `${lead}: ${names.join(', ')}${more}`, { key: lead })];
}
