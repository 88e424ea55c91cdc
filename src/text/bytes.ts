/**
 * Raw bytes, one to a character (Latin-1). Unlike decoded text they survive any split and any invalid sequence, and
 * unlike a Buffer they can be searched with a regular expression.
 */
export type Bytes = string;

export function toBuffer(bytes: Bytes): Buffer {
  return Buffer.from(bytes, 'latin1');
}

export function encodeUtf8(text: string): Bytes {
  return Buffer.from(text).toString('latin1');
}

export function decodeUtf8(bytes: Bytes): string {
  return /[\x80-\xff]/.test(bytes) ? toBuffer(bytes).toString() : bytes;
}

const UNFINISHED_CHARACTER = /(?:[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})$/;

/** How many of the last bytes begin a UTF-8 character without finishing it. */
export function unfinishedCharacterLength(bytes: Bytes): number {
  return UNFINISHED_CHARACTER.exec(bytes.slice(-3))?.[0].length ?? 0;
}
