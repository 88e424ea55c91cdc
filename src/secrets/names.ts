import { piecesOf } from './value-shape.ts';

/**
 * What a name says of its value: that a person may have chosen it (`DB_PASSWORD`), that a service made it (`apiKey`),
 * or only that a long random one would be a secret (`key`, `TOKEN_FOR_CI`).
 */
export type Meaning = 'password' | 'key' | 'hint';

/** "Password", where it is not spelt in plain Latin letters or is more than one word. */
export const FOREIGN_PASSWORD =
  /contraseña|wachtwoord|hasło|lösenord|şifre|mot de passe|[Пп]ароль|密码|密碼|口令|パスワード|비밀번호/.source;
/** Every name that has a meaning holds one of these. */
export const NAME_PART =
  /pass|pw|secret|token|key|cred|auth|psk|salt|pepper|cookie|sess(?:ion)?id|pin\b|pat\b|jwt|kennwort|senha/.source;

const PASSWORD =
  /(?:passw(?:or)?d|passphrase|passcode|passwort|kennwort|secret|pwd)$|^(?:(?:root|bind|db|admin|user)?pw|psk|senha|(?!by|com|encom|sur|over|under|tres|multi|low|high|band|sub|render|get)[a-z]{2,12}pass|masterauth)$/;
const KEY =
  /token$|^(?:(?:api|app|access|secret|private|auth|license|master|account)key|credentials?|creds|auth|pass|jwt|salt|pepper)$/;
const HINT = /^(?:key|keys|tokens|secrets|passwords|cookie|sessid|[a-z]+sess(?:ion)?id)$/;
const KIND_OF_KEY =
  /^(?:api|app|access|secret|private|signing|encryption|master|license|licence|account|auth|client|shared|preshared|subscription|admin|service|session|unseal|recovery|deploy|consumer|application|hmac)$/;
/** Before `key` or `token`, these make it something that anyone may see. */
const OPEN_KIND =
  /^(?:public|pub|publishable|cache|sort|primary|foreign|partition|idempotency|routing|object|row|host|gpg|ssh|dedupe?|lock|project|issue|page|next|continuation|pad|eos|bos|unk|max|unexpected|design|cancellation)$/;
/** After the telling word, these change nothing. */
const QUALIFIER = /^(?:\d+|prod|production|dev|staging|test|live|old|new|value|string|data|base|b|hex|plain|raw)$/;
/** As the last word, these make it a fact about a secret. */
const ABOUT =
  /^(?:ids?|url|uri|file|path|dir|name|type|ref|arn|sha|hash|digest|fingerprint|checksum|commit|version|address|etag|nonce|prefix)$/;
const ACTION =
  /^(?:show|hide|forgot|reset|change|confirm|enter|invalid|wrong|missing|is|has|use|allow|get|read|load|fetch|find|existing)$/;
const FOREIGN = new RegExp(FOREIGN_PASSWORD, 'i');

function wordsOf(name: string): string[] {
  const words = piecesOf(name).map((piece) => piece.toLowerCase());
  while (words.length > 1 && QUALIFIER.test(words.at(-1) ?? '')) words.pop();
  return words;
}

/** Whether even a random value is no secret under this name, as under `BUILD_ID` or `PUBLIC_KEY`. */
export function isOpenName(name: string): boolean {
  const [last = '', before = ''] = wordsOf(name).reverse();
  return ABOUT.test(last) || (/^(?:key|token)$/.test(last) && OPEN_KIND.test(before));
}

export function meaningOf(name: string): Meaning | undefined {
  if (FOREIGN.test(name)) return 'password';
  const words = wordsOf(name);
  const [last = '', before = ''] = words.toReversed();
  if (/^(?:secret|role)$/.test(before) && last === 'id') return 'hint';
  if (isOpenName(name)) return undefined;
  const isPersonalToken = last === 'pat' && /^(?:|git\w*|gh|azure|ado|devops)$/.test(before);
  const isAction = words.length > 1 && ACTION.test(words[0] ?? '');
  if (PASSWORD.test(last) || (last === 'pass' && before !== '')) return isAction ? 'hint' : 'password';
  if (KEY.test(last) || isPersonalToken || (last === 'key' && KIND_OF_KEY.test(before)))
    return isAction ? 'hint' : 'key';
  return HINT.test(last) || words.some((word) => PASSWORD.test(word) || /^(?:token|key)$/.test(word))
    ? 'hint'
    : undefined;
}
