import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EDITOR_KEYS } from '../../src/ui/keys.ts';
import { edit, openEditor } from '../../src/ui/text-editor.ts';

const key = (name) => ({ type: 'key', name });
const typed = (text) =>
  [...text].map((letter) => ({ type: 'key', name: letter === ' ' ? 'space' : letter, text: letter }));
const paste = (text) => ({ type: 'paste', text });

function edited(text, inputs, width = 20) {
  return inputs.flat().reduce((editor, input) => edit(editor, input, width).editor, openEditor(text));
}
const shown = ({ text, cursor }) => `${text.slice(0, cursor)}|${text.slice(cursor)}`;

describe('editing an item', () => {
  it.each([
    ['deletes a joined emoji whole', 'ok 👩‍👩‍👧', [key('backspace')], 'ok |'],
    ['moves by words', 'round the total', [key('ctrl+left'), key('alt+b'), typed('all ')], 'round all |the total'],
    ['deletes a word', 'round the total', [key('ctrl+w')], 'round the |'],
    ['keeps its column between wide and narrow rows', '日本語です\nabcd', [key('up')], '日本|語です\nabcd'],
    ['makes a new line', 'one', [key('shift+enter'), typed('two')], 'one\ntwo|'],
    ['takes a paste as text', '', [paste('a\r\nb\x1b[31m\x1b[201~c')], 'a\nbc|'],
    ['undoes a word at a time', '', [typed('one two'), key('ctrl+z')], 'one |'],
    ['redoes', 'one', [key('ctrl+u'), key('ctrl+z'), key('ctrl+y')], '|'],
  ])('%s', (_name, text, inputs, expected) => {
    expect(shown(edited(text, inputs))).toBe(expected);
  });

  it('refuses a paste past its limit', () => {
    expect(edit(openEditor('x'), paste('y'.repeat(100_000)), 20)).toEqual({ type: 'too-long' });
  });

  it('never splits a character, and can always undo back to the start', () => {
    const { save, discard, ...moves } = EDITOR_KEYS;
    const keys = fc.constantFrom(...Object.values(moves).map(({ keys }) => key(keys[0])));
    const pastes = fc.constantFrom('a', ' ', '語', '🎉', 'two words', '\n').map(paste);
    const property = fc.property(
      fc.array(fc.oneof(keys, pastes), { maxLength: 40 }),
      fc.integer({ min: 2, max: 12 }),
      (inputs, width) => {
        const start = 'start 🎉 語';
        expect(shown(edited(start, inputs, width)).isWellFormed()).toBe(true);
        expect(edited(start, [inputs, inputs.map(() => key('ctrl+z'))], width).text).toBe(start);
      },
    );
    fc.assert(property, { seed: 11 });
  });
});
