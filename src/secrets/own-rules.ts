// What the user adds to the rules. It is read here, and not handed in, so that no process or thread can go without it.
import { createHash } from 'node:crypto';
import { Failure } from '../platform/failure.ts';
import { readPatterns } from '../settings/patterns.ts';
import { REDACTED } from './marker.ts';
import { type Masks, readMasks, removeMask, storeMask } from './masked-values.ts';
import { type Rule, wholeMatch } from './rule.ts';

/** Raise it when the rules find more than they did, so that what is stored is redacted anew. */
const RULES_VERSION = 2;

interface OwnRules {
  patterns: Rule[];
  exceptions: RegExp[];
  masks: Masks;
  stamp: string;
}

/** How long a process that lives on may miss what another has masked. */
const FRESH_MS = 1000;
let last: { rules: OwnRules; readAt: number } | undefined;

export function ownRules(): OwnRules {
  if (!last || Date.now() - last.readAt > FRESH_MS) last = { rules: readOwnRules(), readAt: Date.now() };
  return last.rules;
}

/** Differs whenever the same text might be redacted differently. */
export function redactionStamp(): string {
  last = undefined;
  return ownRules().stamp;
}

/** From now on the value is masked wherever it appears, in every session. Throws a `Failure`. */
export function maskValue(typed: string): void {
  const value = typed.trim();
  if (value.length > 3 && REDACTED.includes(value)) throw new Failure('That is masked already.');
  storeMask(value);
  last = undefined;
}

/** False if it was not masked. */
export function unmaskValue(typed: string): boolean {
  last = undefined;
  return removeMask(typed.trim());
}

function readOwnRules(): OwnRules {
  const [patterns, exceptions, masks] = [readPatterns('redactPatterns'), readPatterns('redactExceptions'), readMasks()];
  const own = JSON.stringify([patterns.map(String), exceptions.map(String), masks.all.map(({ salt }) => salt)]);
  const stamp = `${RULES_VERSION}-${createHash('sha256').update(own).digest('hex').slice(0, 8)}`;
  return { patterns: patterns.map(ruleOf), exceptions, masks, stamp };
}

function ruleOf(sign: RegExp): Rule {
  return {
    kind: 'a match of one of your patterns',
    sign,
    read(match, text) {
      const [start, end] = match.indices?.groups?.secret ?? [];
      const span = start === undefined || end === undefined ? wholeMatch(match) : { start, end };
      return text.startsWith(REDACTED, span.start) ? undefined : span;
    },
  };
}
