import { Failure } from '../../platform/failure.ts';
import type { Input } from '../../terminal/terminal.ts';
import { grouped } from '../../text/wording.ts';
import { type EditOutcome, type Editor, edit } from '../text-editor.ts';

export const LONGEST_LINE = 20_000;

/** For a query or a search: what is pasted loses its line breaks. `noun` names it, in the `Failure` at too long a text. */
export function editLine(editor: Editor, input: Input, noun: string): Exclude<EditOutcome, { type: 'too-long' }> {
  const outcome = edit(editor, input, LONGEST_LINE);
  if (outcome.type === 'saved' || outcome.type === 'discarded') return outcome;
  if (outcome.type === 'too-long' || outcome.editor.text.length > LONGEST_LINE) {
    throw new Failure(`A ${noun} holds at most ${grouped(LONGEST_LINE)} characters.`);
  }
  return { ...outcome, editor: { ...outcome.editor, text: outcome.editor.text.replace(/[\n\t]/g, ' ') } };
}
