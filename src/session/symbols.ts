import { redact } from '../text/redact.ts';

const SCANNED_CHARACTERS = 24_000;
const SYMBOLS_PER_EDIT = 40;

const DECLARATION =
  /^[ \t+]*(?:(?:export|default|pub|public|private|static|async|abstract) )*(?:function\*?|func(?: \([^)\n]*\))?|def|fn|class|interface|struct|enum|trait|type) ([A-Za-z_]\w{4,60})(?= ?[(<[{:=]| (?:struct|interface|extends|implements)\b)/gm;
/** Three words or more. Shorter names, like `toString` and `read_file`, are mostly the libraries' and not the project's. */
const COMPOUND_NAME = /\b(?:[A-Za-z][a-z\d]+(?:[A-Z]+[a-z\d]+){2,}[A-Z]*|[A-Za-z][A-Za-z\d]+(?:_[A-Za-z\d]+){2,})\b/g;
const LONGEST_NAME = 64;
const DECLARATION_WEIGHT = 2;

/** The names that a piece of changed code is about: those that it declares and those that it uses most come first. */
export function symbolsIn(code: string): string[] {
  if (code.trim() === '') return [];
  // A name is shown without its surroundings, which are all that tell a password from a variable.
  const text = redact(code.slice(0, SCANNED_CHARACTERS));
  const weights = new Map<string, number>();
  for (const [, name = ''] of text.matchAll(DECLARATION)) weights.set(name, DECLARATION_WEIGHT);
  for (const name of text.match(COMPOUND_NAME) ?? []) {
    if (name.length <= LONGEST_NAME) weights.set(name, (weights.get(name) ?? 0) + 1);
  }
  const names = [...weights].sort(([, a], [, b]) => b - a).map(([name]) => name);
  // Joined and split so that the names are no longer slices that keep all of `code` alive.
  return names.length === 0 ? [] : `${names.slice(0, SYMBOLS_PER_EDIT).join(' ')} `.split(' ').slice(0, -1);
}
