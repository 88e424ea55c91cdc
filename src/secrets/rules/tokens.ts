// Credentials that announce themselves by their prefix.
import { endOf, type RuleSet, type Span, wholeMatch } from '../rule.ts';
import { loadRules } from './secretlint-rules.cjs';

const KIND = 'a token of a known service';

/** Those that secretlint lacks, and those that it knows only at their full length, though transcripts cut them short. */
const SHAPES = [
  /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}/.source, // Anthropic, OpenAI, OpenRouter
  /sk-(?=[\w-]{0,40}[A-Za-z0-9]{20})[\w-]{20,}/.source,
  /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}/.source, // Stripe
  /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{22,}/.source,
  /gl(?:pat|ptt|rt|dt|cbt)-[\w-]{20,}/.source, // GitLab
  /(?:xox[abeoprs]|xapp)-[\w-]{10,}/.source, // Slack
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/.source, // AWS
  /AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}/.source, // Google
  /(?:npm|hf|gsk|r8|sbp|shpat|shpss|do[opr]_v1|lin_api|ntn|nfp|glsa|sq[upa]|rubygems|pscale_pw)_[A-Za-z0-9]{30,}/
    .source,
  /(?:xai|pplx|pul|PMAK|NRAK|xkeysib)-[A-Za-z0-9]{24}[A-Za-z0-9-]*/.source,
  /(?:pypi-AgE|hv[sb]\.|dckr_pat_|tskey-|dp\.(?:pt|st)\.|sntry[su]_|ATATT3|sb_secret_)[\w=-]{20,}/.source,
  /AGE-SECRET-KEY-1[A-Z0-9]{50,}|dapi[a-f0-9]{32}/.source,
  /SG\.[\w-]{16,80}\.[\w-]{16,}/.source, // SendGrid
  /(?:bot)?\d{8,10}:AA[\w-]{30,}/.source, // Telegram
  /eyJ(?:(?!-eyJ)[\w-]){8,4000}\.[\w-]{8,64000}\.[\w-]*/.source, // JSON Web Token
  /gAAAA[\w-]{20,}=*/.source, // an encrypted payload
].join('|');
const EXAMPLE = /x{8}|X{8}|0{12}|EXAMPLE|[-_]your[-_]/;

/** The rest of its rules read files, or find by position what ours find with more care for placeholders. */
const SECRETLINT_RULES = /-(?:slack|openai|anthropic|linear|sendgrid|shopify|github|1password)$/;
/** Each of its rules passes over the whole text, so they are shown only the words that begin as a token does. */
const FOR_SECRETLINT = /\b(?:(?:xox\w|xapp|sk)-|(?:lin_api|shp\w\w|gh\w|github_pat|ops)_|SG\.)[\w.+/=-]{0,2000}/g;

function askSecretlint(match: RegExpExecArray): Span[] {
  const found: Span[] = [];
  const context = {
    createTranslator: () => () => '',
    report: ({ range: [start, end] }: { range: [number, number] }) =>
      found.push({ start: match.index + start, end: Math.min(match.index + end, endOf(match)) }),
  };
  // Its engine is asynchronous, but these rules are not, and use no more of a context and a source than this.
  for (const rule of loadRules().filter(({ meta }) => SECRETLINT_RULES.test(meta.id))) {
    rule.create(context as never, {}).file?.({ content: match[0] } as never);
  }
  return found;
}

export const TOKENS: RuleSet = {
  hint: /[\w-]{15}/,
  rules: [
    {
      kind: KIND,
      sign: FOR_SECRETLINT,
      read: (match) => (match[0].length < 20 || EXAMPLE.test(match[0]) ? [] : askSecretlint(match)),
    },
    {
      kind: KIND,
      sign: new RegExp(`\\b(?:${SHAPES})`, 'g'),
      read: (match) => (EXAMPLE.test(match[0]) ? undefined : wholeMatch(match)),
    },
  ],
};
