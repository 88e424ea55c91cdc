// A value beside a name that says what it is: in settings, code, markup, headers and long options.
import { FOREIGN_PASSWORD, isOpenName, type Meaning, meaningOf, NAME_PART } from '../names.ts';
import { endOf, type RuleSet, type Span } from '../rule.ts';
import { type Value, valueAt, valueIn } from '../value-at.ts';
import { ANY_SHAPE, isPassphrase, RANDOM, UNLIKE_CODE, UNLIKE_WORDS, UNSPACED } from '../value-shape.ts';
import { ifShaped } from './followed-by.ts';

/** How surely what follows the name is its value, and written out. */
type Place = 'variable' | 'literal' | 'assigned' | 'beside';

const LONGEST_NAME = 60;
const NAME_START = /(?<![\w.-])(?:(?<=\\)[nt])?([\w.-]*)$/;

/** Most such words stand in a sentence, with a plain word after them. */
const RUNS_ON = /^ (?!string|or |value)[a-z]{1,5}[ .,\n]|^[.;)]/;

/** The ways of joining a name to its value, tried in this order where the name ends. */
const JOINTS = {
  /** `name: X` and then `value: …`, in YAML, JSON, XML and Terraform. */
  field:
    /["']?(?:[\s,+]{1,40}(?:--|["'])?(?:Parameter)?value["']?(?: ?[:=] ?| )|<\/(?:key|name)>\s{0,40}<(?:string|value)>|" \{[^{}]{0,200}?\bdefault {1,20}= )/iy,
  element: /["']?>(?=[^<>\n]{1,200}<\/)/y,
  fallback: /["']?[\])]? (?:\|\||\?\?|or|\?:) (?=["'])|:-(?=[^\s}]{1,200}\})/y,
  typed: /(?:\??: ?[&\w<>[\]' ]{1,24}| string|\[\]) = (?=b?["'`])/y,
  nextLine: /: ?(?:[|>]-?)?\n[ \t+]{0,40}(?=\S+(?:\n|$))/y,
  assignment: /(?:\\?["'`]\]?|\*\*)?[ \t]{0,40}(?::=|=>|<-|\?=|=(?![=~])|:(?!:)|：)(?:\*\*)?[ \t]{0,40}/y,
  argument: /(?:\]?["']\)?(?:, ?|\.\w{1,12}\()|\()(?=["'])/y,
  gap: /`?(?: {0,40}\| {1,40}|[ \t]{1,40})/y,
};
type Joint = keyof typeof JOINTS;
const JOINT_PATTERNS = Object.entries(JOINTS) as [Joint, RegExp][];

function jointAt(text: string, index: number): { joint: Joint; written: string } | undefined {
  for (const [joint, pattern] of JOINT_PATTERNS) {
    pattern.lastIndex = index;
    const written = pattern.exec(text)?.[0];
    if (written) return { joint, written };
  }
  return undefined;
}

function placeOf(name: string, joint: Joint, written: string, value: Value): Place {
  const isVariable = /^[A-Z][A-Z\d_]*$/.test(name);
  if (joint === 'assignment' && isVariable && written === '=') return 'variable';
  if (joint === 'assignment') return value.isQuoted || name.startsWith('-') ? 'literal' : 'assigned';
  if (joint === 'argument') return isVariable ? 'literal' : 'beside';
  if (joint === 'gap' && isVariable && value.isQuoted) return 'literal';
  if (joint === 'gap' && name.startsWith('-')) return value.isQuoted ? 'literal' : 'assigned';
  return joint === 'gap' || joint === 'nextLine' ? 'beside' : 'literal';
}

function isSecret(name: string, meaning: Meaning, place: Place, value: Value): boolean {
  const { shape, text, after } = value;
  if (shape === 'number') return meaning === 'password' && place !== 'beside' && text.length >= 6;
  if (place === 'variable' && meaning !== 'hint') return ANY_SHAPE.includes(shape);
  if (place === 'variable' && name.endsWith('_KEY')) return shape === 'spaced' || UNLIKE_CODE.includes(shape);
  if (meaning === 'hint') return place !== 'beside' && isMadeByMachine(value, name.length <= 4 ? 24 : 16);
  if (meaning === 'key') {
    if (place === 'beside') return isMadeByMachine(value, 14);
    return Boolean(
      ifShaped(value, RANDOM, 8) ?? ifShaped(value, /token$/i.test(name) ? UNLIKE_WORDS : UNLIKE_CODE, 12),
    );
  }
  if (place === 'literal') return UNSPACED.includes(shape) || (shape === 'spaced' && /phrase|psk/i.test(name));
  if (UNLIKE_WORDS.includes(shape)) return text.length >= 6;
  const endsField = /^(?:\s*$|;\S|["'&]| +(?:#|-|\w+=|\|))/.test(after);
  if (place === 'beside') return shape === 'phrase' && isPassphrase(text);
  if (shape === 'phrase') return isPassphrase(text) || (endsField && !/secret$/i.test(name));
  const isMember = /^(?:self|this)\.|^\w+\.\w+$/.test(name);
  const endsConnectionString = name.startsWith('P') && after === ';';
  return shape === 'word' && text.length >= 6 && !isMember && (endsField || endsConnectionString);
}

/** One piece of it is long and random, as is not so of `npm-linux-x64-v2`. */
function isMadeByMachine(value: Value, shortest: number): boolean {
  return (
    Boolean(ifShaped(value, RANDOM, shortest)) &&
    /[A-Za-z\d+/]{10}/.test(value.text) &&
    !/^(?:[a-z]{3,}[-:/]){2}/.test(value.text)
  );
}

function readNamedValue(match: RegExpExecArray, text: string): Span | undefined {
  const nameEnd = endOf(match);
  const found = !RUNS_ON.test(text.slice(nameEnd, nameEnd + 20)) && jointAt(text, nameEnd);
  if (!found) return undefined;
  const name =
    (NAME_START.exec(text.slice(Math.max(0, match.index - LONGEST_NAME), match.index))?.[1] ?? '') + match[0];
  const meaning = meaningOf(name);
  const { joint, written } = found;
  // A test runner's verdict, and the name of a file.
  if (!meaning || (name === 'PASS' && written !== '=') || /\.[a-z]{1,3}$(?<!\.pwd?|\.key)/.test(name)) return undefined;
  const start = nameEnd + written.length;
  const value = written.endsWith('>') && joint !== 'assignment' ? contentAt(text, start) : valueAt(text, start);
  const place = placeOf(name, joint, written, value);
  if (!isSecret(name, meaning, place, value)) return undefined;
  return { ...value, isDoubtful: place === 'assigned' && value.shape === 'word' };
}

function contentAt(text: string, start: number): Value {
  return valueIn(text, start, /^[^<\n]*/.exec(text.slice(start, start + 4000))?.[0] ?? '');
}

export const NAMED_VALUES: RuleSet = {
  rules: [
    {
      kind: 'a value whose name says that it is secret',
      // eslint-disable-next-line local/no-rescanned-opening -- lists of words, and one bounded loop
      sign: new RegExp(`(?:${NAME_PART})[\\w.-]{0,40}(?<![.-])|${FOREIGN_PASSWORD}`, 'gi'),
      read: readNamedValue,
    },
    {
      kind: 'a long random value of a variable',
      sign: /=(?<=\b([A-Z][A-Z\d_]{2,60})=)(?=["']?[A-Za-z\d+]{24})/g,
      read(match, text) {
        const value = valueAt(text, endOf(match));
        const hasBothCases = /[a-z]/.test(value.text) && /[A-Z]/.test(value.text);
        return hasBothCases && !isOpenName(match[1] ?? '') ? ifShaped(value, RANDOM) : undefined;
      },
    },
  ],
};
