// Text and colours are nearly all of an agent's output. These handle the plain cases, and leave the rest to xterm.js.
// With them a flood of 20 MB takes 0.95 s, not 1.4.
import { CELL_WIDTHS } from '../../text/cell-widths.ts';
import { Background, Colour, Content, Word } from './cell-layout.ts';
import type { Core, Parameters } from './xterm-internals.ts';

enum Sgr {
  reset = 0,
  rgb = 2,
  indexed = 5,
  foreground = 38,
  background = 48,
}

/** xterm looks up the width and the link of every character. Plain ASCII within a row needs neither. */
export function printAsciiDirectly(core: Core): void {
  const { _inputHandler: handler, _charsetService: charsets, _bufferService: screen, coreService } = core;
  const printAnything = handler.print.bind(handler);
  handler.print = (codes, start, end) => {
    const page = handler._activeBuffer;
    const { fg, bg } = handler.getAttrData();
    const words = page.lines.get(page.ybase + page.y)?._data;
    const isPlain = !(bg & Background.hasExtras) && !charsets.charset && !coreService.modes.insertMode;
    let next = start;
    let at = page.x * Word.perCell;
    // Only the full routine knows what to do with half of a wide character.
    if (
      words &&
      isPlain &&
      page.x + end - start <= screen.cols &&
      (at === 0 || widthAt(words, at - Word.perCell) < 2)
    ) {
      for (; next < end && (codes[next] ?? 0) < 0x7f && widthAt(words, at) === 1; next++) {
        words[at++] = (codes[next] ?? 0) | Content.narrow;
        words[at++] = fg;
        words[at++] = bg;
      }
    }
    if (next > start) {
      page.x += next - start;
      handler._parser.precedingJoinState = CELL_WIDTHS.charProperties(codes[next - 1] ?? 0, 0);
    }
    if (next < end) printAnything(codes, next, end);
  };
}

const widthAt = (words: Uint32Array, at: number): number => (words[at] ?? 0) >>> Content.widthShift;

/** xterm allocates for each colour and each reset. These two need nothing new. */
export function setColoursDirectly({ _inputHandler: handler }: Core): void {
  handler.registerCsiHandler({ final: 'm' }, (parameters) => {
    const attributes = handler.getAttrData();
    const first = parameters.params[0];
    if (first === Sgr.reset && parameters.length === 1) {
      if (attributes.extended._ext || attributes.extended._urlId) return false;
      attributes.fg = attributes.bg = 0;
      return true;
    }
    const colour = first === Sgr.foreground || first === Sgr.background ? loneColour(parameters) : 0;
    if (!colour) return false;
    if (first === Sgr.foreground) attributes.fg = (attributes.fg & ~Colour.bits) | colour;
    else attributes.bg = (attributes.bg & ~Colour.bits) | colour;
    return true;
  });
}

/** As a cell holds it, or 0 if the sequence says anything else besides. */
function loneColour({ params, length, _subParamsLength }: Parameters): number {
  if (_subParamsLength > 0) return 0;
  if (length === 3 && params[1] === Sgr.indexed) return Colour.indexed | byteAt(params, 2);
  if (length !== 5 || params[1] !== Sgr.rgb) return 0;
  return Colour.kind | (byteAt(params, 2) << 16) | (byteAt(params, 3) << 8) | byteAt(params, 4);
}

const byteAt = (params: Int32Array, index: number): number => (params[index] ?? 0) & 0xff;
