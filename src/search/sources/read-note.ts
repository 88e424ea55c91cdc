import { basename, dirname, isAbsolute } from 'node:path';
import { inClaudeHome } from '../../agents/claude/home.ts';
import { AGENTS } from '../../agents/registry.ts';
import { makeItem, taskFrom } from '../../handoff/item.ts';
import type { Handoff, Item } from '../../handoff/model.ts';
import { findHandoff, itemsOf } from '../../handoff/render/parse.ts';
import { inPrintedOrder } from '../../handoff/render/render.ts';
import { readSavedHandoff } from '../../lifecycle/archive.ts';
import { parseFrontmatter } from '../../memory/frontmatter.ts';
import { Failure } from '../../platform/failure.ts';
import { safeText } from '../../secrets/redact.ts';
import { withoutInlineDiff } from '../../share/bundle-format.ts';
import { readText } from '../../store/read-text.ts';
import { plainText } from '../../text/plain-text.ts';
import type { Document, Entry, Passage } from '../entry.ts';
import { labelFrom, searchable } from '../passages.ts';
import { projectOf } from '../projects.ts';

export type NoteFile = Pick<Entry, 'kind' | 'path'>;

export interface Note {
  handoff: Handoff;
  /** A saved handoff's id, under which its journal is kept. */
  id?: string;
  title?: string;
  writtenAt?: string;
}

const MOST_NULS = 16;
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/;
const DIRECTORY_LINE = /^[-*> ]*(?:cwd|workspace|(?:working )?directory)[*:]+ +`?(\/[^`\n]*[^`\n ])`? *$/im;
const BULLET = /^[-*+] /;
const MARKUP = /^(?:#+|[-*+>]|\d+\.) +/;

/** Reads any file of ours, or of the tools before us, as a handoff. */
export async function readNote({ kind, path }: NoteFile): Promise<Note> {
  if (path.endsWith('.json')) {
    const { id, handoff, focus, savedAt } = await readSavedHandoff(path);
    return { id, handoff, title: focus, writtenAt: savedAt };
  }
  const written = readText(path);
  // A stray NUL is dropped below, with every other control character.
  if (written.length - written.replaceAll('\0', '').length > MOST_NULS) throw new Failure(`${path} is not text.`);
  const text = plainText(written);
  const found = findHandoff(kind === 'bundle' ? withoutInlineDiff(text) : text);
  if (!found || found.entries.length === 0) return readProse(path, text);
  const title = kind === 'bundle' ? nameOf(dirname(path)) : undefined;
  const writtenAt = /\d{4}-\d\d-\d\d \d\d:\d\d/.exec(found.text.split('\n', 1)[0] ?? '')?.[0].replace(' ', 'T');
  return { handoff: { origin: found.origin, items: itemsOf(found.entries) }, title, writtenAt };
}

/** Markdown of any other shape. Each paragraph or bullet is an item, and an open check box is a task. */
function readProse(path: string, text: string): Note {
  const { fields, body } = text.trimStart().startsWith('---')
    ? parseFrontmatter(text, path)
    : { fields: undefined, body: text };
  const field = (name: string): string => fields?.get(name)?.value ?? '';
  const blocks = safeText(body)
    .split(/\n\s*\n|\n(?=[-*+] |#|[A-Z][\w ]{1,24}:\s)/)
    .map((block) => block.trim())
    .filter((block) => /[\p{L}\p{N}]/u.test(block));
  const items = proseItems(blocks);
  const hookAgent = path.startsWith(inClaudeHome()) ? 'claude' : basename(path).startsWith('handover-') ? 'codex' : '';
  const origin = {
    machine: field('agent'),
    agent: AGENTS.find(({ id }) => id === hookAgent)?.name ?? '',
    sessionId: UUID.exec(field('session_id') || basename(path))?.[0] ?? '',
    directory: isAbsolute(field('project')) ? field('project') : (DIRECTORY_LINE.exec(body)?.[1] ?? ''),
    transcript: '',
  };
  // A heading, or a line such as "Session: …", is the same in every file that a tool writes.
  const telling =
    /^Goal: (.+)/m.exec(body)?.[1] ??
    blocks.find((block) => !/^#|^[-*> ]*[\w ]{1,20}\**:/.test(block)) ??
    blocks[0] ??
    nameOf(path);
  const title = telling.replace(MARKUP, '');
  return {
    handoff: { origin, items: [...new Map(items.map((item) => [item.id, item])).values()] },
    title,
    writtenAt: field('updated_at'),
  };
}

/** A line such as "Failing:" says what the bullets below it are, so each of them carries it. */
function proseItems(blocks: readonly string[]): Item[] {
  let label = '';
  return blocks.flatMap((block, index) => {
    const isLabel = /^[\w ]{1,25}:$/.test(block) && BULLET.test(blocks[index + 1] ?? '');
    if (!BULLET.test(block)) label = isLabel ? `${block} ` : '';
    if (isLabel) return [];
    const [, task] = /^[-*+] \[ \] (.+)/s.exec(block) ?? [];
    return task ? taskFrom(task) : makeItem('insight', label + block.replace(MARKUP, ''));
  });
}

function nameOf(path: string): string {
  return basename(path, '.md').replace(/^session-[\d-]{11}/, '');
}

export function documentOf({ kind, path }: NoteFile, note: Note, modifiedAt: number): Document | undefined {
  const { origin, items } = note.handoff;
  const kept = inPrintedOrder(items);
  const [first, second] = kept;
  if (!first) return undefined;
  const title = labelFrom(note.title ?? first.text);
  const entry: Entry = {
    ...{ kind, id: path, path, title, directory: origin.directory, sessionId: origin.sessionId || undefined },
    project: projectOf(origin.directory),
    agent: AGENTS.find(({ name }) => name === origin.agent)?.id ?? '',
    branch: kept.map(({ text }) => /^Branch `([^`]+)`/.exec(text)?.[1]).find(Boolean),
    updatedAt: Date.parse(note.writtenAt ?? '') || Math.round(modifiedAt),
    lead: labelFrom((labelFrom(first.text) === title ? second : first)?.text ?? ''),
  };
  const passages = kept.map(
    ({ kind, text }): Passage => ({ voice: kind === 'changed-file' ? 'file' : 'note', text: searchable(text) }),
  );
  return { entry, passages };
}
