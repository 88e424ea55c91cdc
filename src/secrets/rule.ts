export interface Span {
  start: number;
  end: number;
  /** A bare word, which in source code would be a variable. */
  isDoubtful?: boolean;
}

export interface Rule {
  /** What it finds, in words for the user. */
  kind: string;
  /** Global. Where it matches, there may be a secret. */
  sign: RegExp;
  read(match: RegExpExecArray, text: string): Span | Span[] | undefined;
}

export interface RuleSet {
  /** A text in lower case that lacks this is passed over, which saves 40 ms on a transcript of 3 MB. */
  hint?: RegExp;
  rules: Rule[];
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

export function wholeMatch(match: RegExpExecArray): Span {
  return { start: match.index, end: endOf(match) };
}
