import type { Span } from './rule.ts';
import { type Shape, shapeOf } from './value-shape.ts';

export interface Value extends Span {
  text: string;
  shape: Shape;
  isQuoted: boolean;
  /** What comes next on its line, past any closing quote. Only the first few characters. */
  after: string;
}

/** A string of most languages, also inside JSON, where its quotes are escaped. */
const QUOTED = /([bruN@]?(\\?["'`]))((?:[^\n\\]|\\.)*?)\2|([“‘«「])([^\n“”‘’«»「」]*)[”’»」]/y;
const OPEN_QUOTE = /\\?["'`]/y;
/** A comma, semicolon or ampersand belongs to it unless the next field follows. */
const BARE = /(?:[^\s"'`\\,;&\u2018-\u201f\u3000-\ud7ff\uff00-\uffef]|[,;&](?=[^\s&"'\\])(?![\w ]{1,30}[=:])){1,200}/y;
/** As far as that pattern reads. Only a random value is followed further, or refusing one could take quadratic time. */
const LONGEST_BARE = 200;
const REST_OF_A_KEY = /[\w+/=.%~-]*/y;
const CLOSING_MARKS = /(?:[.:)\]}]|\*\*|<\/[\w:-]{1,40}>){1,8}$/;

function matchAt(pattern: RegExp, text: string, index: number): string[] {
  pattern.lastIndex = index;
  return pattern.exec(text) ?? [];
}

/** The string or the bare word that starts at `index`. */
export function valueAt(text: string, index: number): Value {
  const [whole, straight, , inStraight, curly = '', inCurly = ''] = matchAt(QUOTED, text, index);
  if (whole) {
    const value = valueIn(text, index + (straight ?? curly).length, inStraight ?? inCurly, index + whole.length);
    return { ...value, isQuoted: true };
  }
  const start = index + (matchAt(OPEN_QUOTE, text, index)[0]?.length ?? 0);
  const [bare = ''] = matchAt(BARE, text, start);
  const value = valueIn(text, start, bare.replace(CLOSING_MARKS, ''));
  const isCut = bare.length === LONGEST_BARE && value.shape === 'random';
  return isCut ? valueIn(text, start, bare + matchAt(REST_OF_A_KEY, text, start + bare.length)[0]) : value;
}

/** For a rule that knows by itself where the value ends. */
export function valueIn(text: string, start: number, value: string, next = start + value.length): Value {
  const [after = ''] = text.slice(next, next + 12).split(/\n|\\n/, 1);
  return { start, end: start + value.length, text: value, shape: shapeOf(value), isQuoted: false, after };
}
