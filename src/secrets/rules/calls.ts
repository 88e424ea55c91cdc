// A string that code hands, by position, to something that signs in or signs.
import { endOf, type RuleSet, type Span } from '../rule.ts';
import { valueAt } from '../value-at.ts';
import { UNLIKE_CODE, UNLIKE_WORDS } from '../value-shape.ts';
import { followedBy, ifShaped } from './followed-by.ts';

const KIND = 'a password in a call';
const ARGUMENTS = /(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|\([^()]{0,80}\)|[^()"']){0,200}/y;
const STRING = /"[^"\n]{0,200}"|'[^'\n]{0,200}'/g;
/** What follows a name is judged by that name, and what an inner call takes is no argument of this one. */
const NAMED = /[=:>([] ?$/;

function readArguments(match: RegExpExecArray, text: string): Span[] {
  ARGUMENTS.lastIndex = endOf(match);
  const given = ARGUMENTS.exec(text)?.[0] ?? '';
  const signsIn = /auth|login|sign_?in|credential/i.test(match[0]);
  return [...given.matchAll(STRING)].flatMap(({ index }) => {
    if (NAMED.test(given.slice(Math.max(0, index - 2), index))) return [];
    const value = valueAt(text, endOf(match) + index);
    // The first is a user or a host, unless it is plainly a key.
    if (index === 0) return (signsIn && value.shape === 'random' && ifShaped(value, UNLIKE_WORDS, 20)) || [];
    return (
      ifShaped(
        value,
        signsIn && value.after.startsWith(')') && /-.+-/.test(value.text) ? UNLIKE_CODE : UNLIKE_WORDS,
        7,
      ) ?? []
    );
  });
}

export const CALLS: RuleSet = {
  hint: /auth|login|sign_?in|credential|connect|pdo\(|mysqli|jwt\.|hmac|hash|bcrypt/,
  rules: [
    {
      kind: KIND,
      sign: /(?:[aA]uth(?:enticate|entication)?(?: ?= ?)?|[lL]ogin|[sS]ign_?[iI]n|Credentials?(?:\.\w{1,12})?|(?:get|Open)Connection|_connect|new (?:PDO|mysqli)|jwt\.(?:sign|verify|encode|decode)|createHmac|hmac\.new)\(/g,
      read: readArguments,
    },
    followedBy(KIND, /\b(?:bcrypt\.\w{1,12}|password_hash|hash_?[pP]assword)\((?=b?["'])/g, UNLIKE_WORDS, 8),
  ],
};
