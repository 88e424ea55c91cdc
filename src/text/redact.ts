import { plainText } from './plain-text.ts';

export const REDACTED = '[redacted]';

/** Credentials that announce themselves by their prefix. */
const TOKEN_SHAPES = [
  /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}/, // Anthropic, OpenAI, OpenRouter
  /sk-(?=[\w-]{0,40}[A-Za-z0-9]{20})[\w-]{20,}/,
  /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}/, // Stripe
  /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{22,}/,
  /gl(?:pat|ptt|rt|dt)-[\w-]{20,}/, // GitLab
  /(?:xox[abeoprs]|xapp)-[\w-]{10,}/, // Slack
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/, // AWS
  /AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}/, // Google
  /(?:npm|hf|gsk|r8|sbp|shpat|shpss|dop_v1|lin_api|ntn|nfp)_[A-Za-z0-9]{30,}/,
  /(?:xai|pplx)-[A-Za-z0-9]{30,}/,
  /pypi-AgE[\w-]{30,}|hvs\.[\w-]{24,}|dckr_pat_[\w-]{20,}|AGE-SECRET-KEY-1[A-Z0-9]{50,}/,
  /SG\.[\w-]{16,}\.[\w-]{16,}/, // SendGrid
  /\d{8,10}:AA[\w-]{30,}/, // Telegram
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/, // JSON Web Token
  /gAAAA[\w-]{20,}=*/, // an encrypted payload
];
const TOKEN = new RegExp(`\\b(?:${TOKEN_SHAPES.map((shape) => shape.source).join('|')})`, 'g');

// A key that was cut short has no END line: it runs as far as the text looks like a key.
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:[\s\S]{0,16000}?-----END [A-Z ]*-----|(?:(?:\s|\\n)*[\w+/=]{16,})*)/g;

/** In each of these, the first group stays and what follows it is the secret. */
const SECRETS_BY_POSITION = [
  /(\b(?:password|passphrase|(?:api|secret) key|token) is:? ["'`]?)(?=[^\s"'`]{0,200}\d)(?=[^\s"'`]{0,200}[a-z])[^\s"'`[]{7,}(?<![.,])/gi,
  /(:\/\/[^\s:/@]{0,200}:)(?![$<{*[]|\d+\/)[^\s/]{1,200}(?=@[\w[])/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{20,}/g,
  /(authorization["']?\s*[:=]\s*["']?(?:bearer|basic|token)\s+)[\w.~+/=-]{6,}/gi,
  /(\bbearer\s+)(?=[\w.~+/-]{0,200}\d)[\w.~+/=-]{16,}/gi,
  /([?&](?:key|sig|signature|x-amz-signature)=)[\w%.+/=-]{16,}/gi,
  /(\bcurl\b[^\n]{0,200}?\s(?:-u|--user)[ =]["']?[^\s:]+:)(?!\$)[^\s"']+/g,
  /(\s--(?:password|token|api-key|secret) ["']?)(?![$<-])(?=\S{0,200}\d)[^\s"']{6,}/g,
];

/** In an env file, a long random value is a secret whatever it is called. */
const RANDOM_VARIABLE =
  /(\b[A-Z][A-Z\d_]{2,60}=["']?)(?=[\w+-]{0,200}[a-z])(?=[\w+-]{0,200}[A-Z])(?=[\w+-]{0,200}\d)[A-Za-z\d+]{24,}[\w+/-]*=*/g;

const ASSIGNMENT =
  /((?:secret|token|passw(?:or)?d|passphrase|credentials?|(?:api|access|private|secret|account)-?key|_(?:key(?:_base)?|pass|pwd|auth|dsn|salt))\\?["']?[ \t]*(?::=|[:=])[ \t]*)(?:(\\?["'])([^\n"'\\]{1,500})|([^\s"'`,;&\\]{1,4000}))/gi;
const ENVIRONMENT_NAME = /^[A-Z_]+=$/;
const PLACEHOLDER = /^(?:[$<{[(%=>]|\*+$|\.{3}|…|(?:true|false|null|none|undefined|\d{1,5})$)/i;
const CODE = /[([<]|^[A-Za-z_]+(?:\.\w+)+[)}!]*$/;

/** Says, in one quick pass, that no rule can match. Most text stops here. */
const CONTEXT_HINT =
  /:\/\/|secret|token|pass|credential|key|_(?:pwd|auth|dsn|salt)|authorization|bearer|curl|sig|hooks/i;

/** Replaces credentials with a marker. Everything that leaves a transcript, or is typed into a handoff, comes by here. */
export function redact(text: string): string {
  let result = text.replace(TOKEN, REDACTED);
  if (result.includes('=')) result = result.replace(RANDOM_VARIABLE, `$1${REDACTED}`);
  if (!CONTEXT_HINT.test(result)) return result;
  result = result.replace(PRIVATE_KEY, REDACTED);
  for (const rule of SECRETS_BY_POSITION) result = result.replace(rule, `$1${REDACTED}`);
  return withoutAssignedSecrets(result);
}

/** A value that is no secret is searched in its turn: in `token: API_KEY=abc` it holds one. */
function withoutAssignedSecrets(text: string): string {
  let result = '';
  let copiedTo = 0;
  ASSIGNMENT.lastIndex = 0;
  for (let match = ASSIGNMENT.exec(text); match; match = ASSIGNMENT.exec(text)) {
    const [, name = '', quote = '', quoted, bare = ''] = match;
    const valueStart = match.index + name.length + quote.length;
    if (isSecretValue(name, quoted ?? bare, quoted !== undefined)) {
      result += text.slice(copiedTo, valueStart) + REDACTED;
      copiedTo = ASSIGNMENT.lastIndex;
    } else {
      ASSIGNMENT.lastIndex = valueStart;
    }
  }
  return result + text.slice(copiedTo);
}

/** Plain first, so that an escape sequence in the middle of a secret cannot hide it. */
export function safeText(text: string): string {
  return redact(plainText(text));
}

/** Tells `DB_PASSWORD=hunter2` from `token: string` and `apiKey = config.apiKey`. */
function isSecretValue(name: string, value: string, quoted: boolean): boolean {
  if (PLACEHOLDER.test(value)) return false;
  if (ENVIRONMENT_NAME.test(name)) return true;
  if (!quoted && CODE.test(value)) return false;
  const isPassword = /pass|secret/i.test(name);
  if (isPassword && (quoted || name.endsWith('=')) && !name.endsWith(' ')) return true;
  if (isPassword && quoted) return !/\s/.test(value);
  return value.length >= (isPassword ? 6 : 12) && /\d/.test(value) && !/\s/.test(value);
}
