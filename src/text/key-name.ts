export interface Modifiers {
  ctrl?: boolean;
  alt?: boolean;
  shift?: boolean;
}

const NAMED_KEY =
  /^(?:enter|escape|tab|space|backspace|delete|up|down|left|right|home|end|pageup|pagedown|f[1-9]|f1[0-2])$/;
const CHARACTER = /^[^\p{C}\p{Z}]$/u;
const ALIASES = new Map([
  ['esc', 'escape'],
  ['return', 'enter'],
  ['del', 'delete'],
  ['pgup', 'pageup'],
  ['pgdn', 'pagedown'],
]);

/** The one spelling of a key. Shift with a letter is the capital, unless Ctrl or Alt keeps it from being typed. */
export function keyName(key: string, { ctrl, alt, shift }: Modifiers): string {
  if (shift && !ctrl && !alt && CHARACTER.test(key) && key !== key.toUpperCase()) return key.toUpperCase();
  return `${ctrl ? 'ctrl+' : ''}${alt ? 'alt+' : ''}${shift ? 'shift+' : ''}${key}`;
}

/** Reads a key as a person would write it (`Ctrl+Q`, `shift+alt+F6`). Undefined if there is no such key. */
export function parseKeyName(name: string): string | undefined {
  const [, prefix = '', written = ''] = /^((?:(?:ctrl|alt|shift)\+)*)(.+)$/is.exec(name.trim()) ?? [];
  const held = prefix.toLowerCase().split('+');
  const modifiers = { ctrl: held.includes('ctrl'), alt: held.includes('alt'), shift: held.includes('shift') };
  const lowered = written.toLowerCase();
  if (CHARACTER.test(written)) return keyName(prefix ? lowered : written, modifiers);
  const key = ALIASES.get(lowered) ?? lowered;
  return NAMED_KEY.test(key) ? keyName(key, modifiers) : undefined;
}
