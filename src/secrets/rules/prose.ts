// A secret that somebody tells in a sentence.
import { FOREIGN_PASSWORD, isOpenName } from '../names.ts';
import { endOf, type RuleSet, type Span } from '../rule.ts';
import { type Value, valueAt } from '../value-at.ts';
import { isPassphrase, RANDOM, UNLIKE_WORDS, UNSPACED } from '../value-shape.ts';
import { followedBy, ifShaped } from './followed-by.ts';

const KIND = 'a password in a sentence';
const PASSWORD = /password|passphrase|passcode|passwd|pwd?|secret|passwort|kennwort|senha|clave/.source;
const KEY = /token|key|credentials?|pass/.source;

/** "…for the staging database", "…that I use". */
const WHOSE =
  /(?: (?:for|of|on|to|in|at|from|that|which|i|we|you|they|has|have|should|will|must|got|für|von|de|del|du|do|da|para|pour|от|для)(?: [^\s,;:]{1,40}(?<!\.)){0,7}?)?/
    .source;
const VERB =
  /(?: (?:is|was|are|to|be|as|ist|lautet|es|est|é|это|[=—–-]|->)|'s|, (?:which is|it is|it's)|[:,]| ?[是为為は：]| ?[는은])(?: (?:now|still|just|set to|reset to|changed to|currently|actually))?:?\s{0,2}/
    .source;

/** A value must stand out from the sentence: by its quotes, or by being like no word. */
function ifPassword(value: Value): Value | undefined {
  const { shape, text, isQuoted } = value;
  if (shape === 'phrase') return isPassphrase(text) || (isQuoted && /-.+-/.test(text)) ? value : undefined;
  return ifShaped(value, [...UNLIKE_WORDS, 'number'], 6);
}

function readTold(match: RegExpExecArray, text: string): Span | undefined {
  const value = valueAt(text, endOf(match));
  if (match[1] === undefined) {
    // Backticks are how code is quoted.
    const isSpeltOut = value.isQuoted && text[value.start - 1] !== '`' && /^pass\w+ is:? $/i.test(match[0]);
    return isSpeltOut ? ifShaped(value, [...UNSPACED, 'spaced']) : ifPassword(value);
  }
  const named = text.slice(Math.max(0, match.index - 16), match.index) + match[1];
  return isOpenName(named) || match[0].endsWith(', ')
    ? undefined
    : ifShaped(value, RANDOM, match[1] === 'pass' ? 8 : 14);
}

export const PROSE: RuleSet = {
  // eslint-disable-next-line local/no-rescanned-opening -- a list of words
  hint: new RegExp(
    `${PASSWORD}|${KEY}|${FOREIGN_PASSWORD}|log ?in|logs? on|logg(?:ed|ing) in|sign ?in|creds|account|pin\\b`,
  ),
  rules: [
    {
      kind: KIND,
      // eslint-disable-next-line local/no-rescanned-opening -- every loop in its parts is bounded
      sign: new RegExp(
        `(?:\\b(?:${PASSWORD}|(${KEY}))|${FOREIGN_PASSWORD})${WHOSE}${VERB}(?=["'\`“‘«「]|[^\\s]{0,40}[\\d!#@-]|[a-z]{12})`,
        'gi',
      ),
      read: readTold,
    },
    {
      kind: KIND,
      sign: / (?:as|is|for) (?:the|my|our|your|its|a) (?:\w{1,20} ){0,2}(?:password|passphrase|(?:api |secret )key|token)\b/gi,
      read(match, text) {
        const before = text.slice(Math.max(0, match.index - 200), match.index);
        const value = valueAt(text, match.index - (before.split(/\s/).at(-1)?.length ?? 0));
        return /pass/i.test(match[0]) ? ifPassword(value) : ifShaped(value, RANDOM, 14);
      },
    },
    followedBy(KIND, /\b(?:api|access|secret|licen[cs]e) key /gi, RANDOM, 14),
    {
      kind: KIND,
      // A user and a password together: "log in as admin / …".
      sign: /\b(?:log ?in|logs? on|logged in|sign ?in|creds|credentials|account|user(?:name)? ?\/ ?pass(?:word)?)\b(?: [a-z]{1,20}){0,5}:? `?[\w.@-]{2,60}(?:`? \/ |[/:](?!\/)| (?:and|with) )/gi,
      read(match, text) {
        const value = valueAt(text, endOf(match));
        return value.text.length >= 8 && value.shape !== 'number' ? ifPassword(value) : undefined;
      },
    },
    {
      kind: KIND,
      // With a symbol that no name or address has, it cannot be the user.
      sign: /(?:\b(?:log|logging|sign|signing) ?in (?:with|using)|, pass) (?=\S{0,40}[!#$%&*^])/gi,
      read: (match, text) => ifShaped(valueAt(text, endOf(match)), UNLIKE_WORDS, 8),
    },
    followedBy(KIND, /\b(?:PIN|[Pp]asscode)(?: code)?(?: is|:| ?=) ?["']?(\d{4,8})\b/g, ['number']),
  ],
};
