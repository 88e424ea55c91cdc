// biome-ignore-all lint/suspicious/noControlCharactersInRegex: control characters are what this file reads
import { type Bytes, unfinishedCharacterLength } from '../../text/bytes.ts';
import { ESC, PASTE_END, PASTE_START } from '../sequences.ts';

export interface Token {
  /** A `unit` is one key, one mouse report or one answer from the terminal. */
  type: 'unit' | 'paste-start' | 'pasted' | 'paste-end';
  bytes: Bytes;
}

const CHARACTER = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[^\x1b]/.source;
const OLD_MOUSE_REPORT = /\x1b\[M[^\x00-\x1f]{3}/.source;
/** Some terminals put one more Esc before a cursor key, for Alt. */
const SEQUENCE = /\x1b\x1b[[O][A-D]|\x1b\[[0-?]*[ -/]*[@-~]|\x1b\[<[\d;-]+[Mm]|\x1bO[\d;]*[@-~]/.source;
/** How answers begin. Anything else after these three characters was typed, with Alt. */
const STRING_START = /\x1b(?:\]\d|\][lL]|P[\d>!]|_G)/.source;
const STRING = `${STRING_START}[^\\x00-\\x1f]*(?:\\x07|\\x1b\\\\)`;
const UNIT = new RegExp(`${OLD_MOUSE_REPORT}|${STRING}|${SEQUENCE}|\\x1b?(?:${CHARACTER})|\\x1b`, 'y');
const UNFINISHED = new RegExp(
  `(?:${/\x1b(?:\[M[^\x00-\x1f]{0,2}|\[[0-?]*[ -/]*|\[<[\d;-]+|O[\d;]*|[\]P_]|\x1b[[O]?)?/.source}|${STRING_START}[^\\x00-\\x1f]*\\x1b?)$`,
  'y',
);

/** Cuts what the terminal sends into tokens, however the reads fall. The tokens, joined, are the input. */
export class Tokenizer {
  #pending: Bytes = '';
  #inPaste = false;
  /** What was given up on, in case it turns out to have been the start of a paste. */
  #abandoned: Bytes = '';

  /** Bytes that may be the start of something longer. */
  get pending(): Bytes {
    return this.#pending;
  }

  get inPaste(): boolean {
    return this.#inPaste;
  }

  read(chunk: Bytes): Token[] {
    const tokens = this.#resumeAbandoned(chunk);
    const input = this.#pending + chunk.slice(tokens[0]?.bytes.length ?? 0);
    this.#pending = input.slice(this.#cut(input, tokens, false));
    return tokens;
  }

  /** No more is coming: what is pending stands for itself, and a paste that was never closed is over. */
  flush(): Token[] {
    const pending = this.#pending;
    this.#pending = '';
    if (this.#inPaste) {
      this.#inPaste = false;
      return [
        { type: 'pasted', bytes: pending },
        { type: 'paste-end', bytes: '' },
      ];
    }
    const tokens: Token[] = [];
    this.#cut(pending, tokens, true);
    this.#abandoned = PASTE_START.startsWith(pending) ? pending : '';
    return tokens;
  }

  #resumeAbandoned(chunk: Bytes): Token[] {
    if (!this.#abandoned) return [];
    const rest = PASTE_START.slice(this.#abandoned.length);
    this.#inPaste = chunk.startsWith(rest);
    this.#abandoned = !this.#inPaste && rest.startsWith(chunk) ? this.#abandoned + chunk : '';
    return this.#inPaste ? [{ type: 'paste-start', bytes: rest }] : [];
  }

  /** Returns how much of the input was used. */
  #cut(input: Bytes, tokens: Token[], isFinal: boolean): number {
    const wholeCharacters = input.length - unfinishedCharacterLength(input);
    let at = 0;
    while (at < input.length) {
      const token = this.#inPaste ? pasteToken(input, at) : unitToken(input, at, isFinal ? undefined : wholeCharacters);
      if (!token) break;
      tokens.push(token);
      this.#inPaste = token.type === 'paste-start' || token.type === 'pasted';
      at += token.bytes.length;
    }
    return at;
  }
}

/** `wholeCharacters` is where an unfinished last character starts, and is absent when nothing is to be waited for. */
function unitToken(input: Bytes, at: number, wholeCharacters: number | undefined): Token | undefined {
  if (wholeCharacters !== undefined) {
    const isEscape = input[at] === ESC;
    if (wholeCharacters < input.length && at + Number(isEscape) >= wholeCharacters) return undefined;
    UNFINISHED.lastIndex = at;
    if (isEscape && UNFINISHED.test(input)) return undefined;
  }
  UNIT.lastIndex = at;
  const bytes = UNIT.exec(input)?.[0] ?? input.charAt(at);
  return { type: bytes === PASTE_START ? 'paste-start' : 'unit', bytes };
}

function pasteToken(input: Bytes, at: number): Token | undefined {
  let end = input.indexOf(PASTE_END, at);
  if (end === at) return { type: 'paste-end', bytes: PASTE_END };
  if (end < 0) {
    const lastEscape = input.lastIndexOf(ESC);
    end = lastEscape >= at && PASTE_END.startsWith(input.slice(lastEscape)) ? lastEscape : input.length;
  }
  return end > at ? { type: 'pasted', bytes: input.slice(at, end) } : undefined;
}
