import { Failure } from '../../platform/failure.ts';
import type { Input, Size } from '../../terminal/terminal.ts';
import { wrapIntoLines } from '../../text/rows.ts';
import { clamp, innerColumns } from '../geometry.ts';
import { commandFor, PANE_KEYS } from '../keys.ts';
import { type Editor, edit, openEditor, TOO_LONG } from '../text-editor.ts';
import type { PaneDialogView } from '../view.ts';

/** What takes the place of the pane's lists for a moment. */
export interface PaneDialog {
  view(size: Size): PaneDialogView;
  /** Resolves to whether it stays open. */
  handle(input: Input, size: Size): Promise<boolean>;
}

/** Two borders, the title and the line of keys. */
const CHROME_ROWS = 4;

/** A text to read. */
export function page(title: string, text: string): PaneDialog {
  let top = 0;
  const linesAt = (size: Size): string[] => wrapIntoLines(text, innerColumns(size));
  return {
    view: (size) => ({ type: 'page', title, lines: linesAt(size).slice(top) }),
    async handle(input, size) {
      const move = input.type === 'key' ? commandFor(PANE_KEYS, input) : input.type === 'mouse' && input.action;
      const distance = move === 'up' || move === 'wheel-up' ? -1 : Number(move === 'down' || move === 'wheel-down');
      top = clamp(top + distance, 0, linesAt(size).length - (size.rows - CHROME_ROWS));
      return distance !== 0 || input.type !== 'key';
    },
  };
}

interface Question {
  title: string;
  /** What Enter does. */
  verb: string;
  text?: string;
  /** If it throws, the text stays, to be mended. */
  answered(text: string): Promise<void> | void;
}

/** A text to type. */
export function prompt({ title, verb, text = '', answered }: Question): PaneDialog {
  let editor: Editor = openEditor(text);
  let isAnswering = false;
  return {
    view: () => ({ type: 'prompt', title, verb, editor: { text: editor.text, cursor: editor.cursor } }),
    async handle(input, size) {
      if (isAnswering) return true;
      const outcome = edit(editor, input, innerColumns(size));
      if (outcome.type === 'too-long') throw new Failure(TOO_LONG);
      if (outcome.type === 'editing') editor = outcome.editor;
      if (outcome.type === 'saved' && outcome.text !== '') {
        isAnswering = true;
        try {
          await answered(outcome.text);
        } finally {
          isAnswering = false;
        }
      }
      return outcome.type === 'editing';
    },
  };
}
