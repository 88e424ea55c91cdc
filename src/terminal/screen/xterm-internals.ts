// Everything we use of xterm.js that is not in its public interface is declared here. The version is pinned for its sake.
import { createRequire } from 'node:module';
import type * as Xterm from '@xterm/headless';
import { CELL_WIDTHS } from '../../text/cell-widths.ts';
import type { Size } from '../terminal.ts';
import { printAsciiDirectly, setColoursDirectly } from './xterm-shortcuts.ts';

export interface Extras {
  readonly _ext: number;
  readonly _urlId: string | 0;
}

export interface Attributes {
  readonly fg: number;
  readonly bg: number;
  readonly extended: Extras;
}

export interface Line {
  readonly length: number;
  readonly isWrapped: boolean;
  readonly _data: Uint32Array;
  readonly _extendedAttrs: Record<number, Extras | undefined>;
  getString(column: number): string;
  getWidth(column: number): number;
  translateToString(trimRight: boolean, start?: number, end?: number): string;
  clone(): Line;
}

/** The normal screen with its history, or the alternate screen. */
export interface Page {
  readonly lines: { readonly length: number; maxLength: number; get(index: number): Line | undefined };
  /** The line at the top of the screen, and the one at the top of the view. */
  readonly ybase: number;
  readonly ydisp: number;
  x: number;
  readonly y: number;
  readonly savedX: number;
  readonly savedY: number;
  readonly savedCurAttrData: Attributes;
  readonly scrollTop: number;
  readonly scrollBottom: number;
  addMarker(line: number): Xterm.IMarker;
  getWrappedRangeForLine(line: number): { first: number; last: number };
}

type Charset = Record<string, string> | undefined;

export interface Parameters {
  params: Int32Array;
  length: number;
  _subParamsLength: number;
}

export interface Core {
  buffers: { normal: Page; alt: Page; active: Page };
  _inputHandler: {
    parse(data: string | Uint8Array): void;
    print(codes: Uint32Array, start: number, end: number): void;
    _activeBuffer: Page;
    _parser: { precedingJoinState: number };
    getAttrData(): Attributes & { fg: number; bg: number };
    registerCsiHandler(id: { prefix?: string; final: string }, handler: (parameters: Parameters) => boolean): void;
  };
  coreService: { modes: { insertMode: boolean } };
  _bufferService: { cols: number };
  _charsetService: { glevel: number; charset: Charset; _charsets: Charset[] };
  _oscLinkService: { registerLink(link: { id?: string; uri: string }): string; addLineToLink(): void };
}

export const wordsOf = (line: Line): Uint32Array => line._data;
export const extrasAt = (line: Line, column: number): Extras | undefined => line._extendedAttrs[column];
/** The underline's colour, laid out like any other, with its style above it. */
export const underlineOf = (extras: Extras | undefined): number => extras?._ext ?? 0;
export const linkOf = (extras: Extras | undefined): string => extras?._urlId || '';

/** A repeat count that no screen has a use for. Unchecked, xterm loops two billion times if asked to. */
const MAX_COUNT = 4096;

/** An xterm.js terminal that parses at once instead of on a timer, and shows its cells without copying them. */
export class OpenXterm {
  readonly terminal: Xterm.Terminal;
  readonly #core: Core;

  constructor({ columns, rows }: Size, scrollback: number) {
    // Loaded here rather than imported, so that the agent can be started first.
    const { Terminal } = createRequire(import.meta.url)('@xterm/headless') as typeof Xterm;
    this.terminal = new Terminal({ cols: columns, rows, scrollback, allowProposedApi: true, logLevel: 'off' });
    this.terminal.unicode.register(CELL_WIDTHS);
    this.terminal.unicode.activeVersion = CELL_WIDTHS.version;
    this.#core = (this.terminal as unknown as { _core: Core })._core;
    this.#keepLinksInCells();
    this.#guardAgainstFaults();
    printAsciiDirectly(this.#core);
    setColoursDirectly(this.#core);
  }

  get normal(): Page {
    return this.#core.buffers.normal;
  }

  get active(): Page {
    return this.#core.buffers.active;
  }

  /** What the next character will be written with. */
  get attributes(): Attributes {
    return this.#core._inputHandler.getAttrData();
  }

  get charsets(): { inUse: 0 | 1; drawsLines(slot: 0 | 1): boolean } {
    const { glevel, charset, _charsets } = this.#core._charsetService;
    return {
      inUse: glevel === 1 ? 1 : 0,
      drawsLines: (slot) => (slot === glevel ? charset : _charsets[slot])?.q === '─',
    };
  }

  parse(data: string | Uint8Array): void {
    this.#core._inputHandler.parse(data);
  }

  resize({ columns, rows }: Size): void {
    this.terminal.resize(columns, rows);
    // xterm does not shrink an alternate screen that is not in use, which would then grow a history of its own.
    this.#core.buffers.alt.lines.maxLength = rows;
  }

  /** xterm's table of links grows with every repaint of a link. A cell can hold the link itself in place of its number. */
  #keepLinksInCells(): void {
    this.#core._oscLinkService.registerLink = ({ id, uri }) => `${id === undefined ? '' : `id=${id}`};${uri}`;
    this.#core._oscLinkService.addLineToLink = () => {};
  }

  /** Each handler adjusts the parameters, and returns false to let xterm's own go on. */
  #guardAgainstFaults(): void {
    const handler = this.#core._inputHandler;
    for (const final of 'ILMSTZb') {
      handler.registerCsiHandler({ final }, ({ params }) => {
        params[0] = Math.min(params[0] ?? 0, MAX_COUNT);
        return false;
      });
    }
    for (const prefix of [undefined, '?']) {
      // Erasing up to the very last cell throws. It is the same as erasing everything.
      handler.registerCsiHandler({ prefix, final: 'J' }, ({ params }) => {
        const { x, y } = this.active;
        if (params[0] === 1 && x >= this.terminal.cols - 1 && y === this.terminal.rows - 1) params[0] = 2;
        return false;
      });
    }
  }
}
