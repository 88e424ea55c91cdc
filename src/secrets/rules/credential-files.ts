// Files whose layout, and no name, says where the secret is.
import { endOf, type RuleSet, type Span, wholeMatch } from '../rule.ts';
import { valueAt } from '../value-at.ts';
import { ANY_SHAPE, RANDOM, UNLIKE_WORDS, UNSPACED } from '../value-shape.ts';
import { followedBy, ifShaped } from './followed-by.ts';

const KIND = 'a line of a credentials file';
const LONGEST_MANIFEST = 4000;
const MANIFEST_DATA = /^([ +]{0,20})(?:data|stringData):\n((?:\1 [^\n]*(?:\n|$))+)/m;

/** Every value of a Kubernetes Secret, whatever it is called. kubectl prints the data before the kind. */
function readManifest(match: RegExpExecArray, text: string): Span[] {
  const reach = text.slice(Math.max(0, match.index - LONGEST_MANIFEST), match.index);
  const before =
    reach
      .slice(Math.max(0, reach.lastIndexOf('kind: ')))
      .split('\n---')
      .at(-1) ?? '';
  const [after = ''] = text.slice(match.index, match.index + LONGEST_MANIFEST).split(/\n---|\skind: /, 1);
  const data = MANIFEST_DATA.exec(before + after);
  if (!data) return [];
  return [...data[0].matchAll(/: /g)].flatMap(
    (colon) => ifShaped(valueAt(text, match.index - before.length + data.index + endOf(colon)), UNLIKE_WORDS, 8) ?? [],
  );
}

export const CREDENTIAL_FILES: RuleSet = {
  hint: /password|secret \d |:(?:\d{4}|\*).?:|a[ks]ia|\ttrue|\tfalse|kind: secret|\$\w[\w-]{0,16}\$|-begin |private-lines/,
  rules: [
    // .netrc
    followedBy(
      KIND,
      /\b(?:machine \S{1,200}|default)[\s+]{1,20}(?:login \S{1,200}[\s+]{1,20})?password[ \t]{1,20}(?<!default\s+password\s+)/g,
      ANY_SHAPE,
    ),
    // .pgpass
    followedBy(
      KIND,
      /:(?:\d{4,5}|\*):(?:[A-Za-z_][\w-]{0,62}|\*):(?:[A-Za-z_][\w.@-]{0,62}|\*):(?![\da-f]{1,4}:)([^\s"'`]{1,200})(?![^\s"'`])/g,
      UNSPACED,
    ),
    // The secret key that follows an AWS key's id, in a downloaded table or for s3fs.
    followedBy(KIND, /\bA[KS]IA[A-Z\d]{16}(?:[:,\t]| \/ | )/g, RANDOM, 30),
    // A router's settings, with the kind of encoding before the value.
    followedBy(KIND, /\b(?:password|secret) [07] /g, UNLIKE_WORDS, 8),
    // A cookie jar.
    followedBy(KIND, /\t(?:TRUE|FALSE)\t\d{1,13}\t\S{1,80}\t/g, RANDOM, 12),
    { kind: KIND, sign: /\bkind: Secret\b/g, read: readManifest },
    {
      kind: "a password's hash",
      sign: /\$(?:2[abxy]|apr1|[156y]|argon2id?|scrypt|pbkdf2[\w-]{0,10})\$[\w./+$=,]{20,}/g,
      read: wholeMatch,
    },
    {
      kind: 'a private key',
      // One that was cut short has no END line: it runs as far as the text looks like a key.
      sign: /-----BEGIN (?:[A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?|OpenVPN Static key V1)-----(?:(?:[^-]|-(?!----)){0,16000}-----END [\w ]{1,40}-----|(?:(?:\s|\\n){0,40}[\w+/=]{16,200}){0,400}[\w+/=]{0,15})/g,
      // Code that looks for a key names its first line too.
      read: (match) => (/[\w+/]{16}/.test(match[0]) ? wholeMatch(match) : undefined),
    },
    { kind: 'a private key', sign: /\bPrivate-Lines: \d{1,3}(?:\s[\w+/=]{4,80}(?!\S)){1,200}/g, read: wholeMatch },
  ],
};
