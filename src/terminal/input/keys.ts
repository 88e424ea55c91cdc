import { type Bytes, decodeUtf8 } from '../../text/bytes.ts';
import { keyName, type Modifiers } from '../../text/key-name.ts';
import { ESC } from '../sequences.ts';
import type { Key } from '../terminal.ts';

export interface Keystroke {
  /** Absent for a key that has no name of ours, such as Insert or anything with Super. */
  key?: Key;
  /** The same for a key's press and its release, whatever happened to the modifiers in between. */
  identity: string;
  phase: 'press' | 'repeat' | 'release';
}

const BY_CODE: Record<number, string> = { 9: 'tab', 13: 'enter', 27: 'escape', 32: 'space', 127: 'backspace' };
const BY_LETTER: Record<string, string> = {
  ...{ A: 'up', B: 'down', C: 'right', D: 'left', H: 'home', F: 'end', M: 'enter' },
  ...{ P: 'f1', Q: 'f2', R: 'f3', S: 'f4' },
};
const BY_NUMBER: Record<number, string> = {
  ...{ 1: 'home', 3: 'delete', 4: 'end', 5: 'pageup', 6: 'pagedown', 7: 'home', 8: 'end' },
  ...{ 11: 'f1', 12: 'f2', 13: 'f3', 14: 'f4', 15: 'f5', 17: 'f6', 18: 'f7', 19: 'f8' },
  ...{ 20: 'f9', 21: 'f10', 23: 'f11', 24: 'f12' },
};
/** The kitty protocol numbers the keypad from here, in this order. */
const FIRST_KEYPAD_CODE = 57399;
const KEYPAD = [...'0123456789./*-+', 'enter', ...'=,', ...'left right up down pageup pagedown home end'.split(' ')];
const KEYPAD_DELETE = 57426;
/** The number by which xterm's modifyOtherKeys announces a key. */
const OTHER_KEY = 27;

const Held = { shift: 1, alt: 2, ctrl: 4, superHyperOrMeta: 8 | 16 | 32, capsLock: 64 } as const;
const PHASES: Record<number, Keystroke['phase']> = { 2: 'repeat', 3: 'release' };
const PRINTABLE = /^[^\p{Cc}\p{Cs}\p{Co}\u202a-\u202e\u2066-\u2069]$/u;

/** Reads one whole key, in the legacy, modifyOtherKeys or kitty encoding. Undefined if the bytes are no key. */
export function decodeKey(bytes: Bytes): Keystroke | undefined {
  if (bytes.length === 1 || !bytes.startsWith(ESC)) return pressOf(legacyKey(decodeUtf8(bytes), false));
  const sequence = /^([[O])([\d:;]*)([A-Za-z~])$/.exec(bytes.slice(1));
  if (sequence) return sequenceKey(sequence[2] ?? '', sequence[3] ?? '', sequence[1] === 'O');
  if (bytes.length > 2 && bytes[1] === ESC) return withAlt(decodeKey(bytes.slice(1)));
  const character = decodeUtf8(bytes.slice(1));
  return [...character].length === 1 ? pressOf(legacyKey(character, true)) : undefined;
}

function pressOf(key: Key | undefined): Keystroke {
  return { key, identity: String(key?.text?.toLowerCase().codePointAt(0) ?? codeOfName(key?.name)), phase: 'press' };
}

function codeOfName(name: string | undefined): string | undefined {
  return Object.keys(BY_CODE).find((code) => BY_CODE[Number(code)] === name);
}

function withAlt(stroke: Keystroke | undefined): Keystroke | undefined {
  return stroke?.key && { ...stroke, key: { name: stroke.key.name.replace(/^(ctrl\+)?(alt\+)?/, '$1alt+') } };
}

function legacyKey(character: string, alt: boolean): Key | undefined {
  const code = character.codePointAt(0) ?? 0;
  if (code >= 32 || code in BY_CODE) return keyOf(BY_CODE[code] ?? character, { alt });
  return keyOf(code === 0 ? 'space' : String.fromCharCode(code + 64).toLowerCase(), { ctrl: true, alt });
}

function sequenceKey(parameters: string, final: string, isSs3: boolean): Keystroke | undefined {
  const [codes = [], state = [], third = []] = parameters.split(';').map((field) => field.split(':').map(Number));
  const [number = 0] = codes;
  const held = (state[0] || 1) - 1;
  const modifiers = { shift: !!(held & Held.shift), alt: !!(held & Held.alt), ctrl: !!(held & Held.ctrl) };
  const stroke = (identity: number | string, key: Key | undefined): Keystroke => ({
    key: held & Held.superHyperOrMeta ? undefined : key,
    identity: String(identity),
    phase: PHASES[state[1] ?? 1] ?? 'press',
  });

  if (final === 'u' && !isSs3) return stroke(number, kittyKey(codes, modifiers, third, !!(held & Held.capsLock)));
  if (final === '~' && number === OTHER_KEY) return stroke(third[0] ?? 0, shiftedKey(third[0] ?? 0, modifiers));
  if (final === '~') return stroke(`${number}~`, keyOf(BY_NUMBER[number], modifiers));
  if (final === 'Z') return stroke(final, keyOf('tab', { ...modifiers, shift: true }));
  // With a first parameter above one, `R` ends a cursor position rather than F3.
  if (final in BY_LETTER && number <= 1) return stroke(final, keyOf(BY_LETTER[final], modifiers));
  return isSs3 ? stroke(final, undefined) : undefined;
}

function kittyKey(codes: number[], modifiers: Modifiers, typed: number[], capsLock: boolean): Key | undefined {
  const [code = 0, shifted, onLatinLayout] = codes;
  const isShortcut = modifiers.ctrl || modifiers.alt;
  const text = typed.map(characterOf).join('');
  if (text.trim() && !isShortcut) return { name: text, text };
  if (isShortcut && code > 127 && onLatinLayout) return keyOf(characterOf(onLatinLayout), modifiers);
  if (modifiers.shift && shifted) return shiftedKey(shifted, modifiers);
  const key = BY_CODE[code] ?? (code === KEYPAD_DELETE ? 'delete' : KEYPAD[code - FIRST_KEYPAD_CODE]);
  const character = characterOf(code);
  return keyOf(key ?? (capsLock && !isShortcut ? character?.toUpperCase() : character), modifiers);
}

/** For a code that Shift has already been applied to. */
function shiftedKey(code: number, modifiers: Modifiers): Key | undefined {
  if (code in BY_CODE) return keyOf(BY_CODE[code], modifiers);
  return keyOf(characterOf(code), { ...modifiers, shift: false });
}

function characterOf(code: number): string | undefined {
  const character = code <= 0x10ffff ? String.fromCodePoint(code) : '';
  return PRINTABLE.test(character) ? character : undefined;
}

function keyOf(key: string | undefined, modifiers: Modifiers): Key | undefined {
  if (key === undefined) return undefined;
  if (modifiers.ctrl || modifiers.alt) {
    const lowered = key.toLowerCase();
    return { name: keyName(lowered, { ...modifiers, shift: modifiers.shift || lowered !== key }) };
  }
  if (key === 'space') return { name: key, text: ' ' };
  const name = keyName(key, modifiers);
  return /^\P{Cc}$/u.test(name) ? { name, text: name } : { name };
}
