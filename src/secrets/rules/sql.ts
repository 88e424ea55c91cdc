import { meaningOf } from '../names.ts';
import { endOf, type RuleSet, type Span } from '../rule.ts';
import { valueAt } from '../value-at.ts';
import { ANY_SHAPE, UNLIKE_CODE, UNLIKE_WORDS } from '../value-shape.ts';
import { followedBy, ifShaped } from './followed-by.ts';

const KIND = 'a password in SQL';
const CELL = /\s{0,40}(?:'[^'\n]{0,400}'|\w{1,40}\([^()]{0,200}\)|[^,()'\s]{1,80})\s{0,40}(?:,|\)(?:,\s{0,40}\()?)/y;

/** The cells under a column whose name tells, in every row. */
function readInsert(match: RegExpExecArray, text: string): Span[] {
  const areSecret = (match[1] ?? '').split(',').map((column) => /password|key/.test(meaningOf(column) ?? ''));
  if (!areSecret.includes(true)) return [];
  const found: Span[] = [];
  CELL.lastIndex = endOf(match);
  for (let column = 0, cell = CELL.exec(text); cell; cell = CELL.exec(text), column++) {
    if (!areSecret[column % areSecret.length] || !cell[0].includes("'")) continue;
    const value = ifShaped(valueAt(text, cell.index + cell[0].indexOf("'")), ANY_SHAPE);
    if (value) found.push(value);
  }
  return found;
}

export const SQL: RuleSet = {
  hint: /identified |password |crypt\(|insert into |pragma /,
  rules: [
    followedBy(KIND, /\bidentified (?:with \w{1,40} )?(?:by|as) (?:password )?(?=\\?["'])/gi, ANY_SHAPE),
    followedBy(KIND, /\b(?:IDENTIFIED BY|(?:user|USER) \w{1,40} identified by) /g, UNLIKE_WORDS),
    followedBy(
      KIND,
      /\b(?:(?:with|login|encrypted|superuser|createdb|(?:user|role) \S{1,64}) password |set password for \S{1,100} ?= ?)(?=\\?')/gi,
      ANY_SHAPE,
    ),
    followedBy(KIND, /\b(?:crypt|pgp_sym_encrypt\([^,()]{1,80}, ?)\(?(?=')/g, UNLIKE_CODE),
    followedBy(KIND, /\bpragma (?:re)?key ?= ?(?=\\?["'])/gi, ANY_SHAPE),
    { kind: KIND, sign: /\binsert into \S{1,100} ?\(([^()]{1,1000})\)\s{0,40}values\s{0,40}\(/gi, read: readInsert },
  ],
};
