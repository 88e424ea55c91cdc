import { basename } from 'node:path';
import { apply, findSecrets } from './find-secrets.ts';
import { meaningOf } from './names.ts';
import type { Rule } from './rule.ts';
import { followedBy } from './rules/followed-by.ts';
import { ANY_SHAPE, UNLIKE_CODE } from './value-shape.ts';

export interface SecretLine {
  /** From 1. */
  line: number;
  /** Later than `line` for a private key. */
  lastLine: number;
  /** Such as "a password in a command". */
  kind: string;
}

const SOURCE_CODE =
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|scala|cs|php|swift|dart|c|h|cc|cpp|hpp|exs?|lua|vue|svelte)$/;
const KIND = 'a line of a credentials file';

/** What is a secret only in a file of this name. */
function rulesFor(name: string): Rule[] {
  if (/^[._]netrc$|^\.authinfo$/.test(name)) return [followedBy(KIND, /\bpassword[ \t]{1,20}/g, ANY_SHAPE)];
  if (/^\.?pgpass/.test(name)) return [followedBy(KIND, /^(?:[^:\n#]{1,200}:){4}(.+)/gm, ANY_SHAPE)];
  // Such as `master.key` or `db_password.txt`, with one value and nothing else.
  const isNamedForOne = meaningOf(name.replace(/\.txt$/, '')) !== undefined;
  return isNamedForOne ? [followedBy('a file that holds one secret', /^(?=\S{8,4000}\s{0,4}$)/g, UNLIKE_CODE)] : [];
}

/** The lines on which a secret starts, each once and in order. */
export function secretsInFile(text: string, path: string): SecretLine[] {
  const secrets = findSecrets(text).filter(({ isDoubtful }) => !isDoubtful || !SOURCE_CODE.test(path));
  for (const rule of rulesFor(basename(path))) apply(rule, text, secrets);
  const lines: SecretLine[] = [];
  let [line, counted] = [1, 0];
  for (const { start, end, kind } of secrets.sort((a, b) => a.start - b.start)) {
    for (; counted < start; counted++) if (text[counted] === '\n') line++;
    const lastLine = line + text.slice(start, end).split('\n').length - 1;
    const previous = lines.at(-1);
    if (previous?.line === line) previous.lastLine = Math.max(previous.lastLine, lastLine);
    else lines.push({ line, lastLine, kind });
  }
  return lines;
}
