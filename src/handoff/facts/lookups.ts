import type { SourcePointer } from '../../transcript/events.ts';
import type { ChangedFile } from './changed-files.ts';
import type { Conversation, EntryOf } from './conversation.ts';
import { memoised } from './memoised.ts';
import { isPath, isScratch, SKILL_FILE, shownPath } from './paths.ts';
import { selectorsOf, stagesOf } from './shell.ts';

const LOOKS_KEPT = 100;
const MOST_FILES = 16;
const MOST_SKILLS = 12;
const READERS = new Set(['cat', 'sed', 'nl', 'head', 'tail']);
const MAY_READ = /(?:^|[;&(] ?)(?:cat|sed|nl|head|tail) /m;
const FILE_NAME = /(?<![\w./@-])[\w./@-]+\.[A-Za-z]\w*/g;

/** The latest first. */
export interface Names {
  names: string[];
  source?: SourcePointer;
}

const pathsRead = memoised((look: EntryOf<'file-read' | 'command'>): string[] => {
  if (look.type === 'file-read') return [look.path];
  const readers = stagesOf(look.command).filter(({ program }) => READERS.has(program));
  return readers
    .flatMap((reader) => selectorsOf(reader).paths)
    .filter((word) => /^[\w.~/@-]+\.[A-Za-z]\w*$/.test(word));
});

/** The files that the agent read without changing them. Any that an open task names come first. */
export function filesReadOf(
  conversation: Conversation,
  { directory, changed, tasks }: { directory: string; changed: readonly ChangedFile[]; tasks: readonly string[] },
): Names {
  const commands = conversation
    .all('command')
    .filter(({ command, outcome }) => outcome !== 'failed' && MAY_READ.test(command));
  const looks = [...conversation.all('file-read'), ...commands].sort((a, b) => b.order - a.order).slice(0, LOOKS_KEPT);
  const listed = new Set(changed.map(({ path }) => path));
  const paths = [...looks.flatMap(pathsRead), ...conversation.unread.flatMap(({ read }) => read)]
    .map((path) => shownPath(path, directory))
    .filter((path) => isPath(path) && !listed.has(path) && !isScratch(path) && !SKILL_FILE.test(path));
  const named = tasks.flatMap((task) => task.match(FILE_NAME) ?? []);
  const needed = named.flatMap((name) => paths.filter((path) => `/${path}`.endsWith(`/${name}`)));
  return { names: [...new Set([...needed, ...paths])].slice(0, MOST_FILES), source: looks[0]?.source };
}

/** The skills in use, whose bodies a compaction drops. An agent with no tool for them loads one by reading its file. */
export function skillsOf(conversation: Conversation): Names {
  const reads = conversation.all('command').filter(({ command }) => SKILL_FILE.test(command));
  const uses = [...conversation.all('skill'), ...reads].sort((a, b) => b.order - a.order);
  const used = uses.flatMap((use) => (use.type === 'skill' ? use.name : (SKILL_FILE.exec(use.command)?.[1] ?? [])));
  const names = new Set([...used, ...conversation.unread.flatMap(({ skills }) => skills)]);
  return { names: [...names].filter(Boolean).slice(0, MOST_SKILLS), source: uses[0]?.source };
}
