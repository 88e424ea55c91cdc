import { resolve } from 'node:path';
import { orUndefined } from '../platform/failure.ts';
import { withHome } from '../platform/with-home.ts';

export interface Format<Value> {
  /** Completes "expected …". */
  expected: string;
  parse(text: string): Value | undefined;
  /** The file may then hold a list, which is read as one entry a line. */
  isList?: boolean;
}

export function oneOf<const Choice extends string>(...choices: Choice[]): Format<Choice> {
  return {
    expected: `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}`,
    parse: (text) => choices.find((choice) => choice === text.toLowerCase()),
  };
}

export function wholeNumber(least: number, most: number): Format<number> {
  return {
    expected: `a whole number from ${least} to ${most}`,
    parse(text) {
      if (!/^(\d+|\d{1,3}([,_]\d{3})+)$/.test(text)) return undefined;
      const value = Number(text.replace(/[,_]/g, ''));
      return value >= least && value <= most ? value : undefined;
    },
  };
}

export const FRACTION: Format<number> = {
  expected: 'a number from 0 to 1',
  parse: (text) => (/^(?:\d*\.)?\d+$/.test(text) && Number(text) <= 1 ? Number(text) : undefined),
};

/** One a line, each bare or as `/pattern/i`. Nothing if one is malformed, or would match everywhere. */
export function patternsIn(text: string): RegExp[] | undefined {
  const lines = text === 'none' ? [] : text.split('\n').map((line) => line.trim());
  const patterns = lines.filter(Boolean).map((line) => {
    const [, source = line, flags = ''] = /^\/(.+)\/([isu]*)$/.exec(line) ?? [];
    // eslint-disable-next-line local/no-rescanned-opening -- the user's own, and the manual says to keep it simple
    return orUndefined(() => new RegExp(source, `${flags}dgm`));
  });
  return patterns.every((pattern): pattern is RegExp => pattern?.test('') === false) ? patterns : undefined;
}

export const PATTERNS: Format<string> = {
  expected: 'none, or regular expressions that each match at least one character',
  parse: (text) => patternsIn(text) && text,
  isList: true,
};

/** A relative one stays so, for its user to resolve. */
export function path(expected: string): Format<string> {
  return { expected, parse: withHome };
}

/** `keyword` stands for itself. */
export function absolutePath(expected: string, keyword?: string): Format<string> {
  return { expected, parse: (text) => (text === keyword ? text : resolve(withHome(text))) };
}
