import type { FileChange, SourcePointer } from '../../transcript/events.ts';
import type { Conversation, EntryOf } from './conversation.ts';
import { fileKey, isPath, shownPath } from './paths.ts';
import { invocationsOf } from './shell.ts';

export interface ChangedFile {
  /** From the session's directory, if it is inside it. */
  path: string;
  change: FileChange;
  memory?: boolean;
  source?: SourcePointer;
}

/** The files that edits succeeded on, the latest first. */
export function changedFilesOf(conversation: Conversation, directory: string): ChangedFile[] {
  const files = new Map<string, ChangedFile>();
  const keyOf = (path: string): string => fileKey(shownPath(path, directory));
  const record = ({ path, change, memory, source }: ChangedFile): void => {
    const key = keyOf(path);
    const old = files.get(key);
    files.delete(key);
    const sum = change === 'deleted' || !old ? change : old.change === 'added' ? 'added' : 'updated';
    files.set(key, { path: shownPath(path, directory), change: sum, memory, source });
  };
  for (const { files: carried, source } of conversation.unread) {
    for (const file of carried.toReversed()) record({ ...file, source });
  }
  const removals = conversation
    .all('command')
    .filter(({ command, outcome }) => outcome === 'passed' && /\b(?:rm|mv) /.test(command));
  // By time, since a subagent's edits are read after its parent's.
  for (const entry of [...conversation.all('file-change'), ...removals].sort((a, b) => (a.at ?? 0) - (b.at ?? 0))) {
    if (entry.type === 'command') removedBy(entry, (path) => files.has(keyOf(path))).forEach(record);
    else if (isPath(entry.path)) record(entry);
  }
  return [...files.values()].reverse();
}

/** Only files that are listed already: a command line is no record of what else it touched. */
function removedBy({ command, source }: EntryOf<'command'>, isListed: (path: string) => boolean): ChangedFile[] {
  return invocationsOf(command).flatMap(({ program, args }): ChangedFile[] => {
    const [verb, ...operands] = (program === 'git' ? args : [program, ...args]).filter((word) => !word.startsWith('-'));
    const gone = (path: string): ChangedFile => ({ path, change: 'deleted', source });
    if (verb === 'rm' && !args.includes('--cached')) return operands.filter(isListed).map(gone);
    const [from = '', to = ''] = operands;
    const isRename = verb === 'mv' && operands.length === 2 && isListed(from) && /\.\w+$/.test(to);
    return isRename ? [gone(from), { path: to, change: 'added', source }] : [];
  });
}
