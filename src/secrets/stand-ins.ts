// What people write where a secret would stand: a reference to it, an example of it, or a word about it.

const wordsIn = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

const REFERENCES = [
  // A variable of a shell, of PHP or Perl, or of Windows.
  /^\$(?:[{(]|\d$|[A-Z_][A-Z\d_]*(?![a-z])|[a-z_][A-Za-z_]*\d?(?![A-Za-z\d])|\w{1,40}(?:::|->|[{[]))/,
  /[:=]\$[A-Z_]{3}|^%\w+%/,
  // A hole in a template or a format.
  /\$\{|\{\{|#\{|^%[({]\w*[)}]|^%[a-z](?:\W%[a-z]){0,4}$/,
  // A bound parameter, a YAML anchor or tag, a constant.
  /^[:@*&!][A-Za-z_][A-Za-z_.-]*$|^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/,
  // Syntax: a bracket, an operator, an option, a comment, the code between two strings.
  /^[<[{(=>,;)}\]|?\\]|^--?[a-z][a-z-]*$|^-----|^\/\*|^[\s+.].*[\s+.(]$/,
  // A field of its own, or a key in a store.
  /^[a-z_]{2,20}(?:=[^=]|:[a-z_]{2,20}:)/,
  // Where the secret is kept: an address, a vault, a file.
  /^(?:[a-z][a-z\d+]*:\/\/|(?:arn|env|file|vault|secret|ssm|classpath|keychain):|ENC[[(])/,
  /^(?:[~.]{1,2}\/|[A-Z]:[\\/])|^[\w./-]+\.(?:[a-z]{1,4}|p12|local|properties)(?::\d+){0,2}$/,
  // An e-mail address, a checksum, a version, a quantity, a date.
  /^[\w.+-]+@[a-z][\w-]*\.[a-z.]+$|^sha\d+[:-]/,
  /^(?:[v^~]?\d+(?:[.:,]\d+)+(?:-[\w.]+)?|\d+(?:[a-z]{1,3}|%|-[a-z]+)|\d{4}-\d\d-\d\d\S*|\d{1,3})$/,
  // Blanked out, cut short, or only punctuation.
  /\*{3}|•{3}|\.{3}|…|x{5}|X{5}|0{8}|\[redacted\]|^YOUR[A-Z]*$|^\D*[-_]$|^[ -/:-@[-`{-~]*$/,
];

/** One of these marks the whole value as an example. */
const EXAMPLE_WORDS = wordsIn(`
  your yours example placeholder changeme changeit change replace replaceme insert here dummy fake mock sample todo tbd
  xxx xxxx redacted masked invalid`);

/** A value that is no more than words, one of them among these, is the name of a secret. */
const NAMING_WORDS = wordsIn(`
  password passwords passwd pass pwd pw passphrase secret secrets token tokens key keys apikey credential credentials
  creds auth jwt hash hashed mypassword mysecret yourpassword newpassword passwort contraseña senha пароль`);

/** Types, keywords, defaults that everybody knows, and what is said of a secret. */
const COMMON_WORDS = wordsIn(`
  true false null nil none undefined yes no on off empty blank unset default auto always never enabled disabled
  string str text bytes byte int integer number bool boolean any unknown object char varchar buffer void
  option options optional argument arguments parameter
  await new function async lambda yield return require import typeof not self this
  value input output data result raw plain plaintext env args config name field param prompt stdin file path flag
  required missing hidden incorrect wrong correct expired unchanged changed updated encrypted provided present same
  include omit write read bearer basic requisite sufficient failed ok error reset instead
  my the a an some test testing foo bar baz user username admin root guest postgres mysql redis dev local demo
  bcrypt scrypt oauth id encoded`);
const ALGORITHM =
  /^(?:base|sha|md|utf|aes|rsa|[hre]s|ed|argon|pbkdf|oauth|u?int|ipv|pkcs|x|v)-?\d+(?:id|url|mb4|-[a-z-]+|\/\w+)?$/i;

export function isReference(value: string): boolean {
  return ALGORITHM.test(value) || REFERENCES.some((pattern) => pattern.test(value));
}

/** `words` are the value's, in lower case and without its digits. */
export function isStandIn(words: string[], endsInDigits: boolean): boolean {
  if (words.some((word) => EXAMPLE_WORDS.has(word))) return true;
  // Digits at the end make a password of any word.
  if (endsInDigits) return false;
  return words.some((word) => NAMING_WORDS.has(word)) || words.every((word) => COMMON_WORDS.has(word));
}
