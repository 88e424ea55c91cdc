import type { Input } from '../terminal/terminal.ts';
import { graphemesOf } from '../text/graphemes.ts';
import { plainText } from '../text/plain-text.ts';
import { cellsOf, type Row, wrapIntoRows } from '../text/rows.ts';
import { grouped } from '../text/wording.ts';
import { commandFor, EDITOR_KEYS, type EditorCommand } from './keys.ts';

/** More than any handoff could use, and little enough to wrap at every key. */
const MAX_ITEM_LENGTH = 100_000;
export const TOO_LONG = `An item holds at most ${grouped(MAX_ITEM_LENGTH)} characters. Put more in a file, and name the file.`;

export interface Typed {
  text: string;
  /** An offset into the text, always between two characters. */
  cursor: number;
}

export interface Editor extends Typed {
  undo: readonly Typed[];
  redo: readonly Typed[];
  /** Letters typed in a row are undone together. */
  midWord: boolean;
}

export type EditOutcome =
  { type: 'editing'; editor: Editor } | { type: 'saved'; text: string } | { type: 'discarded' } | { type: 'too-long' };

export function openEditor(text: string): Editor {
  return { text, cursor: text.length, undo: [], redo: [], midWord: false };
}

let segmenter: Intl.Segmenter | undefined;

/** Making a segmenter takes 25 ms, which is not to be spent at launch. */
function wordsOf(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
  return segmenter.segment(text);
}

type Motion = (typed: Typed, width: number) => number;

const left: Motion = ({ text, cursor }) => graphemesOf(text).containing(cursor - 1)?.index ?? 0;
const right: Motion = ({ text, cursor }) => cursor + (graphemesOf(text).containing(cursor)?.segment.length ?? 0);
const lineStart: Motion = ({ text, cursor }) => text.slice(0, cursor).lastIndexOf('\n') + 1;
const lineEnd: Motion = ({ text, cursor }) => `${text}\n`.indexOf('\n', cursor);

const wordLeft: Motion = ({ text, cursor }) => {
  const segments = wordsOf(text);
  let word = segments.containing(cursor - 1);
  while (word && !word.isWordLike) word = segments.containing(word.index - 1);
  return word?.index ?? 0;
};

const wordRight: Motion = ({ text, cursor }) => {
  const segments = wordsOf(text);
  let word = segments.containing(cursor);
  while (word && !word.isWordLike) word = segments.containing(word.index + word.segment.length);
  return word ? word.index + word.segment.length : text.length;
};

const byRows =
  (distance: number): Motion =>
  (typed, width) => {
    const { text } = typed;
    const { rows, row, column } = layOutEditor(typed, width);
    const target = rows[row + distance];
    if (!target) return distance < 0 ? 0 : text.length;
    const isWrapped = rows[row + distance + 1]?.start === target.end;
    let used = 0;
    for (const { segment, index } of graphemesOf(text.slice(target.start, target.end))) {
      used += cellsOf(segment);
      const offset = target.start + index;
      // The end of a wrapped row is the start of the next, so the cursor stops short of it.
      if (used > column || (isWrapped && offset + segment.length === target.end)) return offset;
    }
    return target.end;
  };

const MOVES: Partial<Record<EditorCommand, Motion>> = {
  left,
  right,
  up: byRows(-1),
  down: byRows(1),
  wordLeft,
  wordRight,
  lineStart,
  lineEnd,
};

const DELETIONS: Partial<Record<EditorCommand, Motion>> = {
  deleteLeft: left,
  deleteRight: right,
  deleteWordLeft: wordLeft,
  deleteWordRight: wordRight,
  deleteToLineStart: lineStart,
  deleteToLineEnd: lineEnd,
};

export function layOutEditor({ text, cursor }: Typed, width: number): { rows: Row[]; row: number; column: number } {
  // One cell stays free for the cursor at the end of a full row.
  const rows = wrapIntoRows(text, Math.max(2, width - 1));
  const row = rows.findLastIndex(({ start }) => start <= cursor);
  return { rows, row, column: cellsOf(text.slice(rows[row]?.start, cursor)) };
}

/** Replaces what lies between the cursor and `other`. */
function splice(editor: Editor, other: number, inserted: string, isLetter = false): Editor {
  const { text, cursor, undo, midWord } = editor;
  if (other === cursor && inserted === '') return editor;
  const before = text.slice(0, Math.min(cursor, other)) + inserted;
  return {
    text: before + text.slice(Math.max(cursor, other)),
    cursor: before.length,
    undo: isLetter && midWord ? undo : [...undo, { text, cursor }],
    redo: [],
    midWord: isLetter,
  };
}

function travel(editor: Editor, from: 'undo' | 'redo', to: 'undo' | 'redo'): Editor {
  const typed = editor[from].at(-1);
  if (!typed) return editor;
  const { text, cursor } = editor;
  return {
    ...editor,
    ...typed,
    [from]: editor[from].slice(0, -1),
    [to]: [...editor[to], { text, cursor }],
    midWord: false,
  };
}

function perform(editor: Editor, command: EditorCommand, width: number): Editor {
  if (command === 'undo') return travel(editor, 'undo', 'redo');
  if (command === 'redo') return travel(editor, 'redo', 'undo');
  if (command === 'newline') return splice(editor, editor.cursor, '\n');
  const deletion = DELETIONS[command];
  if (deletion) return splice(editor, deletion(editor, width), '');
  return { ...editor, cursor: MOVES[command]?.(editor, width) ?? editor.cursor, midWord: false };
}

export function edit(editor: Editor, input: Input, width: number): EditOutcome {
  const command = input.type === 'key' ? commandFor(EDITOR_KEYS, input) : undefined;
  if (command === 'save') return { type: 'saved', text: editor.text.trim() };
  if (command === 'discard') return { type: 'discarded' };
  if (command) return { type: 'editing', editor: perform(editor, command, width) };
  const inserted = input.type === 'mouse' ? '' : plainText(input.text ?? '');
  if (editor.text.length + inserted.length > MAX_ITEM_LENGTH) return { type: 'too-long' };
  return { type: 'editing', editor: splice(editor, editor.cursor, inserted, input.type === 'key' && inserted !== ' ') };
}
