import { isUtf8 } from 'node:buffer';

/** Reads a file as editors save it: UTF-8, or UTF-16 behind its byte order mark. The mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()] ?? 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

/** The same for a text that is to be kept: it throws where a legacy code page would come out garbled. */
export function decodeWithoutLoss(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  const isWide = (bytes[0] ?? 0) >= 0xfe;
  if (!isWide && !isUtf8(bytes)) throw new Error('it is not UTF-8 text; save it as that');
  return text;
}
