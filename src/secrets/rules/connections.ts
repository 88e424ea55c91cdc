// Credentials on their way to a server: in addresses, connection strings, headers and cookies.
import { endOf, type RuleSet, type Span } from '../rule.ts';
import { valueIn } from '../value-at.ts';
import { RANDOM, UNLIKE_CODE, UNLIKE_WORDS, UNSPACED } from '../value-shape.ts';
import { followedBy, ifShaped } from './followed-by.ts';

const ADDRESS = 'a password in an address';
const HEADER = 'an authorization header';
const COOKIE = /(?<![^\s;"'])([\w.%-]{1,80})=([^\s;"'`\\]+)/g;
const ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite)$/i;

function readCookies(match: RegExpExecArray, text: string): Span[] {
  const cookies = match[1] ?? '';
  return [...cookies.matchAll(COOKIE)].flatMap((cookie) => {
    const [, name = '', value = ''] = cookie;
    const start = endOf(match) - cookies.length + endOf(cookie) - value.length;
    const shapes = /sess|sid|auth|token/i.test(name) ? UNLIKE_CODE : RANDOM;
    return (!ATTRIBUTE.test(name) && ifShaped(valueIn(text, start, value), shapes, 10)) || [];
  });
}

export const CONNECTIONS: RuleSet = {
  hint: /:\/\/|@\w|:thin:|:oci:|[?&][a-z-]{3,20}=|hooks?\b|authorization|bearer |cookie| -b /,
  rules: [
    followedBy(ADDRESS, /:\/\/[^\s:/@]{0,200}:(?!\d{1,5}\/)([^\s/"]{1,200}|[\w+/=]{1,200})(?=@[\w[$<{])/g, UNSPACED),
    followedBy(ADDRESS, /:\/\/([\w-]{16,200})(?=(?::[\w-]{0,20})?@[\w[])/g, RANDOM),
    followedBy(ADDRESS, /\w:([^\s:@/]{8,200})(?=@[\w-]{1,63}[.:]\w)/g, RANDOM),
    // Go's MySQL driver, and Oracle's.
    followedBy(ADDRESS, /:([^\s:]{1,200})(?=@(?:tcp|unix)\()/g, UNSPACED),
    followedBy(ADDRESS, /:(?:thin|oci):\w{1,40}\/([^\s@]{1,200})(?=@)/g, UNSPACED),
    followedBy(
      'a key in an address',
      /[?&](?:key|sig|signature|code|appid|x-(?:amz|goog)-signature)=([\w%.+/=-]{16,})/gi,
      RANDOM,
    ),
    followedBy(
      "a webhook's address",
      /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|hooks\.zapier\.com\/hooks\/catch|webhook\.office\.com\/webhookb2)\/([\w/@-]{12,})/g,
      UNLIKE_WORDS,
    ),
    {
      kind: HEADER,
      sign: /authorization\\?["']?\]?(?: ?[:=,]| =>)? {0,8}\\?["'`]?(?:bearer|basic|token|bot|apikey|api-key|key|negotiate|ntlm|ssws|oauth|splunk) {1,8}(?![a-z_]{1,30}=[^=\s])([\w.~+/=|:-]{6,})/gi,
      read(match, text) {
        const written = match[1] ?? '';
        // A token has dots where code has them too, but code would not stand here unmarked.
        const { shape } = valueIn(text, 0, written.replaceAll('.', ''));
        const isProse = !/[:=,"']/.test(match[0]) && shape !== 'random';
        return shape === 'none' || isProse ? undefined : valueIn(text, endOf(match) - written.length, written);
      },
    },
    followedBy(HEADER, /authorization["']?\]? ?[:=,] ?["']?(?:[a-z-]{2,20} )?([\w.~+/=:-]{12,})/gi, RANDOM),
    followedBy(HEADER, /\b[Bb]earer ([\w.~+/=|-]{14,})/g, RANDOM),
    {
      kind: 'a cookie',
      sign: /(?:cookies?["']? ?[:=]|--cookie| -b) {0,4}["']?([\w.%-]{1,80}=[^\n]{1,8000})/gi,
      read: readCookies,
    },
  ],
};
