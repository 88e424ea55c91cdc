// Passwords that a program takes by a short option or by position. Long options name their values themselves.
import { endOf, type RuleSet, type Span } from '../rule.ts';
import { ANY_SHAPE, RANDOM, type Shape, UNLIKE_CODE, UNLIKE_WORDS, UNSPACED } from '../value-shape.ts';
import { followedBy, ifShaped, valueAfter } from './followed-by.ts';

const KIND = 'a password in a command';
/** To the end of the command, across continued lines. */
const ARGUMENTS = /(?:\\\n|(?! \| | &&|; )[^\n]){0,400}/y;

/** Programs, what stands before the password among their arguments, and its shapes if not any. */
const PROGRAMS: [names: string, lead: RegExp, shapes?: readonly Shape[]][] = [
  [
    'mysql mysqldump mysqlpump mysqlbinlog mysqlshow mysqladmin mysqlimport mysqlcheck mysqlsh mariadb mariadb-dump mycli 7z 7za 7zz rar unrar',
    /\s-p(?=\S)/,
  ],
  ['sshpass', /^ -p ?/],
  [
    'login mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell twine useradd usermod unlock-keychain create-keychain',
    /\s-p[ =]/,
  ],
  ['sqlcmd osql isql bcp zip unzip mosquitto_pub mosquitto_sub ipmitool ssh-keygen', /\s-P ?/],
  ['redis-cli valkey-cli keydb-cli redis-benchmark', /\s(?:-a|AUTH|auth) /],
  [
    'ldapsearch ldapadd ldapmodify ldapdelete ldappasswd ldapwhoami add-generic-password add-internet-password kadmin',
    /\s-w ?/,
  ],
  ['ssh-keygen', /\s-N /],
  ['plink pscp psftp', /\s-pw /],
  ['openssl', /\spass:|\s-[kK] /],
  ['snmpwalk snmpget snmpset snmpbulkwalk', /\s-[cAX] (?!public|private)/],
  ['xfreerdp wfreerdp cmdkey schtasks', /\s\/(?:p|pass|rp)[: ]/i],
  [
    'curl http https xh ab etcdctl skopeo',
    /\s(?:-[a-zA-Z]{0,4}[uUaA]|--(?:proxy-)?user|--auth|--[a-z-]{0,5}creds)[ =]?["']?[^\s:"']{0,80}:(?!\/\/)([^\s"'`]+)/,
  ],
  ['curl', /\s(?:-u|--user) ["']?([^\s:"']+)(?=:["']?(?:\s|$))/, RANDOM],
  ['smbclient rpcclient smbget', /\s(?:-U|--user)[ =]?["']?[^\s%]{1,80}%([^\s"'`]+)/],
  ['lftp', /\s-u ["']?[^\s,]{1,80},([^\s"'`]+)/],
  ['sqlplus sqlldr expdp impdp rman', /\s\w{1,40}\/("[^\s"]+"|[^\s@/]+)/, UNLIKE_CODE],
  [
    'htpasswd mosquitto_passwd',
    /^ -[a-zA-Z]{0,4}(?:nb|bn)[a-zA-Z]{0,4} \S+ |^(?: -\w+){0,2} -[a-zA-Z]{0,4}b[a-zA-Z]{0,4} \S+ \S+ /,
  ],
  ['rabbitmqctl', /\s(?:add_user|change_password|authenticate_user) \S{1,80} /],
  ['wpa_passphrase', /^ (?:"[^"]*"|\S+) /, UNLIKE_CODE],
  ['net', /^ user \S+ (?!\/)|\s\/user:\S{1,80} (?!\/)/, UNLIKE_CODE],
  ['mc', /^ (?:alias set|config host add) \S+ \S+ \S+ /],
  ['vault bao', /^ (?:login|operator unseal) /, RANDOM],
  ['secret secrets put-parameter', /\s(?:--body|--value|-b)[ =]/, UNLIKE_CODE],
  ['ConvertTo-SecureString', /^ (?:-String |-AsPlainText |-Force ){0,3}(?=["'])/],
];

const NAMES = [...new Set(PROGRAMS.flatMap(([names]) => names.split(' ')))];

function readArguments(match: RegExpExecArray, text: string): Span[] {
  ARGUMENTS.lastIndex = endOf(match);
  const given = ARGUMENTS.exec(text)?.[0] ?? '';
  return PROGRAMS.flatMap(([names, lead, shapes = ANY_SHAPE]) => {
    const found = ` ${names} `.includes(` ${match[1]} `) && lead.exec(given);
    return (found && ifShaped(valueAfter(found, text, endOf(match)), shapes)) || [];
  });
}

/** What reads a password from its standard input. */
const READER =
  /[^\n|]{0,120}?(?:-stdin\b|sudo -\w{0,3}S|\b(?:ch|smb)passwd|--with-token|passphrase-fd|secrets? (?:create|put|set)|kinit|cryptsetup)/
    .source;

export const COMMANDS: RuleSet = {
  hint: / -[a-z-]|auth |setuser | \/[pru]|sql|[mx]pdp |rman |ctl |pass|net user|mc alias|mc config|vault |bao |-cli |securestring|kinit|cryptsetup|secret/,
  rules: [
    // eslint-disable-next-line local/no-rescanned-opening -- a list of names, with no loop
    { kind: KIND, sign: new RegExp(`\\b(${NAMES.join('|')})(?:\\.exe)?(?= )`, 'g'), read: readArguments },
    // Whatever the program: after a user's name, -p is a password unless it looks like a port or a project.
    followedBy(
      KIND,
      / (?:-[uUl]|--user(?:name)?)[ =]\S{1,80} (?:-[a-zA-Z] \S{1,80} ){0,2}-[pPw] (?![\d.:]{1,40}[\s/])/g,
      UNLIKE_WORDS,
      8,
    ),
    // A subcommand that sets one, and the answer that a script gives to a prompt.
    followedBy(KIND, /\s(?:re)?set-(?:[a-z]{1,12}-)?password (?!-)/g, UNLIKE_WORDS, 8),
    followedBy(KIND, /assword:?\\?["'][\s;{]{1,20}send (?:-- )?\\?["']([^\s"'\\]{1,200})/g, UNSPACED),
    // At Redis's own prompt.
    followedBy(KIND, /(?:^|> )AUTH (?:[a-z]{1,40} )?|\bSETUSER [^\n>]{1,80} >/gm, UNLIKE_WORDS, 8),
    followedBy(KIND, / --(?:user|auth|basic-auth|creds|credentials)[ =]["']?[\w.@-]{1,80}:/g, UNLIKE_WORDS, 8),
    followedBy(
      KIND,
      new RegExp(
        `\\b(?:echo|printf) (?:-[ne] |["']?%s["']? )?(?=[^\\n|]{1,200}\\|${READER})(?:["']?[\\w-]{1,32}:)?`,
        'g',
      ),
      UNSPACED,
    ),
    followedBy(KIND, /(?:-stdin|--with-token|sudo -S|passwd)\b[^\n<]{0,80}<<< ?(?:["']?[\w-]{1,32}:)?/g, UNSPACED),
  ],
};
