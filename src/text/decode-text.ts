/** Reads a file as editors save it: UTF-8, or UTF-16 behind its byte order mark. The mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()] ?? 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}
