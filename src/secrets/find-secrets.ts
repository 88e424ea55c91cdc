import { maskedIn } from './masked-values.ts';
import { ownRules } from './own-rules.ts';
import type { Rule, Span } from './rule.ts';
import { CALLS } from './rules/calls.ts';
import { COMMANDS } from './rules/commands.ts';
import { CONNECTIONS } from './rules/connections.ts';
import { CREDENTIAL_FILES } from './rules/credential-files.ts';
import { NAMED_VALUES } from './rules/named-values.ts';
import { PROSE } from './rules/prose.ts';
import { RANDOM_WORDS } from './rules/random-words.ts';
import { SQL } from './rules/sql.ts';
import { TOKENS } from './rules/tokens.ts';

export interface Secret extends Span {
  kind: string;
}

/** Where two find the same value, the first names its kind. */
const RULE_SETS = [TOKENS, CREDENTIAL_FILES, CONNECTIONS, SQL, COMMANDS, NAMED_VALUES, CALLS, PROSE, RANDOM_WORDS];

/** In the order of the text. They may overlap. */
export function findSecrets(text: string): Secret[] {
  const { patterns, exceptions, masks } = ownRules();
  const found: Secret[] = [];
  const lowered = text.toLowerCase();
  for (const { hint, rules } of RULE_SETS) {
    if (!hint || hint.test(lowered)) for (const rule of rules) apply(rule, text, found);
  }
  for (const rule of patterns) apply(rule, text, found);
  const masked = maskedIn(text, masks).map((span) => ({ ...span, kind: 'a value that you have masked' }));
  return [...withoutExcepted(found, text, exceptions), ...masked].sort((a, b) => a.start - b.start);
}

export function apply({ kind, sign, read }: Rule, text: string, found: Secret[]): void {
  sign.lastIndex = 0;
  for (let match = sign.exec(text); match; match = sign.exec(text)) {
    if (match[0] === '') sign.lastIndex++;
    const spans = read(match, text) ?? [];
    for (const { start, end, isDoubtful } of Array.isArray(spans) ? spans : [spans]) {
      if (end > start) found.push({ start, end, isDoubtful, kind });
      // A secret is not searched in its turn, which would take quadratic time.
      sign.lastIndex = Math.max(sign.lastIndex, end);
    }
  }
}

function withoutExcepted(found: Secret[], text: string, exceptions: RegExp[]): Secret[] {
  if (found.length === 0 || exceptions.length === 0) return found;
  const isExcepted = new Uint8Array(text.length);
  for (const pattern of exceptions) {
    for (const { index, 0: match } of text.matchAll(pattern)) isExcepted.fill(1, index, index + match.length);
  }
  return found.filter(({ start, end }) => isExcepted.subarray(start, end).includes(0));
}
