import { safeText } from '../text/redact.ts';
import { shortenMiddle } from '../text/shorten.ts';

const LIMITS = { output: 2400, edit: 500, line: 400 };

/** Past any private key, so that redaction sees whole whatever the excerpt holds a part of. */
const REDACTION_MARGIN = 8000;
const FROM_THE_MIDDLE =
  /^.{0,160}(?:\b(?:FAIL|ERROR|error[: []|Error:|panic:|fatal:)|[✗✕×]|(?:test|spec)\.\w+:\d+: ).{0,160}$/gm;
const MAY_TELL = /FAIL|ERROR|rror[: []|panic:|fatal:|[✗✕×]|(?:test|spec)\.\w+:/;
const MOST_FROM_THE_MIDDLE = 4;
const PREAMBLE = /^\s*(?:$|import |from \S+ import |package |using |#include|#!|[\])}]+[,;]?$)/;

/** Redacted before it is cut: no rule knows half a secret. */
export function excerpt(text: string, limit: number): string {
  if (text.length <= limit) return safeText(text);
  return copied(shortenMiddle(safeText(shortenMiddle(text, limit + 4 * REDACTION_MARGIN)), limit));
}

/** V8 keeps a whole string alive for the sake of a slice of it; a copy lets it go. */
function copied(text: string): string {
  return structuredClone(text);
}

/** Only a private key spans lines, so any other secret stays whole, and is redacted after the cut. */
function canCutAtLines(text: string): boolean {
  return !text.includes('PRIVATE KEY');
}

/** A tool's output: its two ends, and the first errors from between them. */
export function outputExcerpt(output: string): string {
  if (output.length <= LIMITS.output) return safeText(output);
  const headEnd = output.lastIndexOf('\n', LIMITS.output / 3);
  const tailStart = output.indexOf('\n', output.length - LIMITS.output / 2);
  const hasEnds = headEnd > 0 && tailStart > 0 && tailStart < output.trimEnd().length;
  if (!hasEnds || !canCutAtLines(output)) return excerpt(output, LIMITS.output);
  const middle = output.slice(headEnd, tailStart);
  const errors = (MAY_TELL.test(middle) && middle.match(FROM_THE_MIDDLE)?.slice(0, MOST_FROM_THE_MIDDLE)) || [];
  const kept = errors.length > 0 ? [...errors, '[…]'] : [];
  return copied(safeText([output.slice(0, headEnd), '[…]', ...kept, output.slice(tailStart + 1)].join('\n')));
}

/** The first lines that an edit added, each after a plus; or, if it added none, those that it removed. */
export function editExcerpt(before: string, after: string): string {
  return linesOnlyIn(after, before, '+') || linesOnlyIn(before, after, '-');
}

/** The same for a unified diff. */
export function diffExcerpt(diff: string): string {
  const side = (sign: RegExp): string => (diff.match(sign) ?? []).map((line) => line.slice(1)).join('\n');
  return editExcerpt(side(/^-.*/gm), side(/^\+.*/gm));
}

function linesOnlyIn(text: string, other: string, sign: string): string {
  if (text.trim() === '') return '';
  let kept = '';
  for (const line of (canCutAtLines(text) ? text : safeText(text)).split('\n', 200)) {
    if (kept.length >= LIMITS.edit) return copied(`${kept}[…]`);
    if (!PREAMBLE.test(line) && !other.includes(line)) kept += `${sign} ${excerpt(line.trim(), LIMITS.line)}\n`;
  }
  return copied(kept.trimEnd());
}
