import { KnownSecrets } from '../secrets/known-secrets.ts';
import { safeText } from '../secrets/redact.ts';
import { plainText } from '../text/plain-text.ts';
import { shortenMiddle } from '../text/shorten.ts';

const LIMITS = { output: 2400, edit: 500, line: 400 };

/** Past any private key, so that redaction sees whole whatever the excerpt holds a part of. */
const REDACTION_MARGIN = 8000;
const NAMING_REACH = 200;
const FROM_THE_MIDDLE =
  /^.{0,160}(?:\b(?:FAIL|ERROR|error[: []|Error:|panic:|fatal:)|[✗✕×]|(?:test|spec)\.\w+:\d+: ).{0,160}$/gm;
const MAY_TELL = /FAIL|ERROR|rror[: []|panic:|fatal:|[✗✕×]|(?:test|spec)\.\w+:/;
const MOST_FROM_THE_MIDDLE = 4;
const PREAMBLE = /^\s*(?:$|import |from \S+ import |package |using |#include|#!|[\])}]+[,;]?$)/;

/** Redacted before it is cut: no rule knows half a secret. */
export function excerpt(text: string, limit: number, secrets = new KnownSecrets()): string {
  const safe = secrets.redact(plainText(shortenMiddle(text, limit + 4 * REDACTION_MARGIN)));
  return text.length <= limit ? safe : copied(shortenMiddle(safe, limit));
}

/** V8 keeps a whole string alive for the sake of a slice of it; a copy lets it go. */
function copied(text: string): string {
  return structuredClone(text);
}

/** Only a private key spans lines, so any other secret stays whole, and can be redacted after the cut. */
function canCutAtLines(text: string): boolean {
  return !text.includes('PRIVATE KEY');
}

/** A tool's output: its two ends, and the first errors from between them. */
export function outputExcerpt(output: string, secrets: KnownSecrets): string {
  if (output.length <= LIMITS.output) return excerpt(output, LIMITS.output, secrets);
  const headEnd = output.lastIndexOf('\n', LIMITS.output / 3);
  const tailStart = output.indexOf('\n', output.length - LIMITS.output / 2);
  const hasEnds = headEnd > 0 && tailStart > 0 && tailStart < output.trimEnd().length;
  if (!hasEnds || !canCutAtLines(output)) return excerpt(output, LIMITS.output, secrets);
  const middle = output.slice(headEnd, tailStart);
  const errors = (MAY_TELL.test(middle) && middle.match(FROM_THE_MIDDLE)?.slice(0, MOST_FROM_THE_MIDDLE)) || [];
  const kept = errors.length > 0 ? [...errors, '[…]'] : [];
  // What names a secret may stand on a line before it.
  secrets.learnFrom(plainText(output.slice(tailStart - NAMING_REACH, output.indexOf('\n', tailStart + 1) + 1)));
  const ends = [output.slice(0, headEnd), '[…]', ...kept, output.slice(tailStart + 1)];
  return copied(secrets.redact(plainText(ends.join('\n'))));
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
    if (PREAMBLE.test(line) || other.includes(line)) continue;
    // A line that is whole is left for `openSession` to redact, which remembers what it finds.
    kept += `${sign} ${line.length > LIMITS.line ? excerpt(line.trim(), LIMITS.line) : line.trim()}\n`;
  }
  return copied(kept.trimEnd());
}
