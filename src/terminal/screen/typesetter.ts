import { ERASE_LINE, Mode, RESET_STYLE, setMode } from '../sequences.ts';
import { type Line, OpenXterm } from './xterm-internals.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: it keeps styles and finds every other control
const STYLE_OR_CONTROL = /(\x1b\[[\d:;]*m)|\p{Cc}/gu;
/** What does not fit piles up in the last cells, so those lie outside the screen. */
const SPARE_COLUMNS = 4;
/** A few screens' worth. */
const MAX_REMEMBERED_LINES = 400;

/** Turns lines of our own into cells. Only cells are ever painted, so nothing in a line can drive the terminal. */
export class Typesetter {
  readonly #xterm: OpenXterm;
  readonly #remembered = new Map<string, Line>();

  constructor(columns: number) {
    this.#xterm = new OpenXterm({ columns: columns + SPARE_COLUMNS, rows: 1 }, 0);
    this.#xterm.parse(setMode(Mode.autowrap, false));
  }

  cellsOf(text: string): Line {
    return this.#remembered.get(text) ?? this.#set(text);
  }

  #set(text: string): Line {
    this.#xterm.parse(`\r${RESET_STYLE}${ERASE_LINE}${text.replace(STYLE_OR_CONTROL, '$1')}`);
    const line = (this.#xterm.active.lines.get(0) as Line).clone();
    if (this.#remembered.size >= MAX_REMEMBERED_LINES) this.#remembered.clear();
    this.#remembered.set(text, line);
    return line;
  }
}
