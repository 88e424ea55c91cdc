// Whatever the tool or the wording: a word that only chance could make, given to an option or near talk of credentials.
import { isOpenName } from '../names.ts';
import { endOf, type RuleSet, type Span } from '../rule.ts';
import { valueIn } from '../value-at.ts';
import { isByChance } from '../value-shape.ts';

/** How far away on the line that talk may be. */
const REACH = 70;
const TALK =
  /passw|(?<![a-z])(?:pass|pwd?|psk|auth|pin)(?![a-z])|secret|token|key(?![a-z])|keychain|cred|log ?in|sign ?in|cookie|crypt|fernet|community|wifi|setuser|smtp|sasl/i;
const OPTION = /(?:\s[-/][a-zA-Z]{1,2} |[\s,]p=| using |login[ =])["']?$/;
const NAME = /([\w-]{1,40})\\?["']? ?[:=]? ?\\?["']?$/;
const PUBLISHED = /pub(?:lic|lishable)?[ _-]?key|ssh-(?:rsa|ed25519)|ecdsa-|fingerprint|sha-?\d|integrity|base64,/i;

function readWord(match: RegExpExecArray, text: string): Span | undefined {
  const [word] = match;
  // Forty digits are a commit's id.
  const isHex = word.length >= 32 && word.length !== 40 && /^[\da-f]+$/.test(word);
  if (!isHex && !isByChance(word)) return undefined;
  const before =
    text
      .slice(Math.max(0, match.index - REACH), match.index)
      .split(/\n|\\n/)
      .at(-1) ?? '';
  const [after = ''] = text.slice(endOf(match), endOf(match) + REACH).split(/\n|\\n/, 1);
  if (/^[\w.-]\w|^\(/.test(after) || PUBLISHED.test(before) || isOpenName(NAME.exec(before)?.[1] ?? ''))
    return undefined;
  const [isOption, isTalkedOf] = [OPTION.test(before), TALK.test(before) || TALK.test(after)];
  const value = valueIn(text, match.index, word);
  return value.shape === 'random' && (isHex ? isOption && isTalkedOf : isOption || isTalkedOf) ? value : undefined;
}

export const RANDOM_WORDS: RuleSet = {
  rules: [
    {
      kind: 'a random word beside talk of credentials',
      sign: /(?<![\w+/!#%*@^.-])(?=[A-Za-z+/@]{0,80}[\d!#%*^])[A-Za-z\d+/][A-Za-z\d+/!#%*@^]{11,}={0,2}/g,
      read: readWord,
    },
  ],
};
