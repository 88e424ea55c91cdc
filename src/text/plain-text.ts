import { stripVTControlCharacters } from 'node:util';

const LINE_BREAKS = /\r\n?|[\u0085\u2028\u2029]/g;
// Every control character but tab and newline, and the marks that reverse the direction of what follows them.
const CONTROLS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;
/** Most text has nothing that any of the steps below would change, and one pass can tell. */
const DOUBTFUL = /[^\t\n -~\u00a0-\u2027\u2030-\u2065\u206a-\ud7ff]/;

/** Makes outside text safe to draw or paste: nothing in the result can drive a terminal. */
export function plainText(text: string): string {
  if (!DOUBTFUL.test(text)) return text;
  return stripVTControlCharacters(text).replace(LINE_BREAKS, '\n').replace(CONTROLS, '').toWellFormed();
}

/** Spells out what could drive a terminal, as JSON would. So JSON stays valid, and reads back as it was. */
export function withControlsEscaped(text: string): string {
  return text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
