import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** Reads a file as editors save it: UTF-8, or UTF-16 behind its byte order mark. The mark is dropped. */
export const decodeText: (bytes: Uint8Array) => string = legacyHookDecode;

/** The same for a text that is to be kept: it throws where a legacy code page would come out garbled. */
export function decodeWithoutLoss(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  if (text.includes('\ufffd') && !isUtf8(bytes)) throw new Error('it is not UTF-8 text; save it as that');
  return text;
}
