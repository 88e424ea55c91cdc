import type { Span } from './rule.ts';

export const REDACTED = '[redacted]';

/** `spans` are in the order of the text. Those that overlap or touch become one marker. */
export function withMarkers(text: string, spans: readonly Span[]): string {
  let [result, copiedTo] = ['', 0];
  for (const [index, { start, end }] of spans.entries()) {
    if (index === 0 || start > copiedTo) result += text.slice(copiedTo, start) + REDACTED;
    copiedTo = Math.max(copiedTo, end);
  }
  return result + text.slice(copiedTo);
}
