import { expect, test } from 'vitest';
import { decodeKey } from '../../src/terminal/input/keys.ts';
import { parseKeyName } from '../../src/text/key-name.ts';
import { bytesOf } from './support/assembly.ts';

const keyOf = (sent) => decodeKey(bytesOf(sent))?.key;

test.each([
  ['ctrl+\\', ['\x1c', '\x1b[92;5u', '\x1b[92;133u', '\x1b[92;69:1u', '\x1b[27;5;92~', '\x1b[1105::92;5u']],
  ['enter', ['\r', '\x1b[13u', '\x1b[57414u', '\x1bOM']],
  ['shift+enter', ['\x1b[13;2u', '\x1b[27;2;13~', '\x1b[13;130u']],
  ['alt+enter', ['\x1b\r', '\x1b[13;3u']],
  ['escape', ['\x1b', '\x1b[27u', '\x1b[27;129u']],
  ['shift+tab', ['\x1b[Z', '\x1b[9;2u']],
  ['backspace', ['\x7f', '\x1b[127u']],
  ['alt+backspace', ['\x1b\x7f', '\x1b[127;3u']],
  ['ctrl+space', ['\0', '\x1b[32;5u']],
  ['ctrl+j', ['\n', '\x1b[106;5u']],
  ['ctrl+_', ['\x1f', '\x1b[45:95;6u', '\x1b[27;6;95~']],
  ['alt+h', ['\x1bh', '\x1b[104;3u', '\x1b[27;3;104~', '\x1b[104;67u']],
  ['alt+shift+h', ['\x1bH', '\x1b[104:72;4u', '\x1b[104;4u', '\x1b[27;4;72~']],
  ['ctrl+alt+x', ['\x1b\x18', '\x1b[120;7u']],
  ['up', ['\x1b[A', '\x1bOA', '\x1b[1;1:1A', '\x1b[57419u']],
  ['alt+left', ['\x1b[1;3D', '\x1b\x1b[D']],
  ['home', ['\x1b[H', '\x1bOH', '\x1b[1~', '\x1b[7~']],
  ['ctrl+delete', ['\x1b[3;5~']],
  ['f3', ['\x1bOR', '\x1b[13~']],
  ['f6', ['\x1b[17~', '\x1b[17;129~']],
])('%s has one name in every encoding, and types nothing', (name, encodings) => {
  for (const sent of encodings) expect(keyOf(sent), JSON.stringify(sent)).toEqual({ name });
  expect(parseKeyName(name)).toBe(name);
});

test.each([
  ['E', 'E', ['E', '\x1b[101:69;2u', '\x1b[101;2u', '\x1b[27;2;69~', '\x1b[101;65u', '\x1b[101;2;69u']],
  ['?', '?', ['?', '\x1b[47:63;2u', '\x1b[27;2;63~']],
  ['space', ' ', [' ', '\x1b[32u', '\x1b[32;2u', '\x1b[32;;32u']],
  ['漢', '漢', ['漢']],
  ['🙂', '🙂', ['🙂']],
  ['7', '7', ['\x1b[57406;129u']],
])('%s types its text in every encoding', (name, text, encodings) => {
  for (const sent of encodings) expect(keyOf(sent), JSON.stringify(sent)).toEqual({ name, text });
});

test('a key with Super, a lone modifier and Insert are keys without a name', () => {
  for (const sent of ['\x1b[99;9u', '\x1b[57441;2u', '\x1b[2~', '\x1b[99999999u']) {
    expect(decodeKey(sent)).toMatchObject({ key: undefined, phase: 'press' });
  }
});

test("the terminal's answers and reports are not keys", () => {
  for (const sent of ['\x1b[?1u', '\x1b[?62;22c', '\x1b[I', '\x1b[O', '\x1b[12;40R', '\x1b]11;rgb:0/0/0\x07']) {
    expect(decodeKey(sent), JSON.stringify(sent)).toBeUndefined();
  }
});

test.each([
  ['Ctrl+Q', 'ctrl+q'],
  [' shift+ALT+F6 ', 'alt+shift+f6'],
  ['shift+e', 'E'],
  ['E', 'E'],
  ['ctrl++', 'ctrl++'],
  ['Esc', 'escape'],
])('%s is read as %s', (written, name) => expect(parseKeyName(written)).toBe(name));

test.each(['', 'ctrl+', 'ctrl', 'f13', 'super+a', 'ctrl+ab', 'constructor', '\x1b'])('%j is no key', (written) => {
  expect(parseKeyName(written)).toBeUndefined();
});
