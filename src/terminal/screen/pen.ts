import { RESET_STYLE, setLink, setStyle } from '../sequences.ts';
import { Background, Colour, Foreground, Underline } from './cell-layout.ts';
import type { OutputBuffer } from './output-buffer.ts';
import { type Attributes, type Extras, linkOf, underlineOf } from './xterm-internals.ts';

const FOREGROUND_EFFECTS = [
  [Foreground.bold, setStyle('1')],
  [Foreground.blink, setStyle('5')],
  [Foreground.inverse, setStyle('7')],
  [Foreground.invisible, setStyle('8')],
  [Foreground.strikethrough, setStyle('9')],
] as const;
const BACKGROUND_EFFECTS = [
  [Background.dim, setStyle('2')],
  [Background.italic, setStyle('3')],
  [Background.overline, setStyle('53')],
] as const;
const BACKGROUND_BITS = Colour.bits | Background.dim | Background.italic | Background.overline;
/** A screen uses a few dozen colours; a gradient may use any number. */
const MAX_REMEMBERED_COLOURS = 1024;

const setForeground = colourSetter(30);
const setBackground = colourSetter(40);

/** The style that the real terminal is writing in. It starts plain. */
export class Pen {
  readonly #output: OutputBuffer;
  #foreground = 0;
  #background = 0;
  #underline = 0;
  #link = '';

  constructor(output: OutputBuffer) {
    this.#output = output;
  }

  /** Changes to the style of a cell. Colours keep their kind, so the user's palette still applies. */
  change(foreground: number, background: number, extras: Extras | undefined): void {
    const underline = foreground & Foreground.underline ? underlineOf(extras) : 0;
    const [fore, back] = [foreground | 0, background & BACKGROUND_BITS];
    if (fore !== this.#foreground || back !== this.#background || underline !== this.#underline) {
      this.#restyle(fore, back, underline);
    }
    const link = linkOf(extras);
    if (link !== this.#link) this.#output.text(setLink(link));
    this.#link = link;
  }

  /** Takes on all of these attributes, even the colour of an underline that is not on yet. */
  takeUp({ fg, bg, extended }: Attributes): void {
    this.change(fg, bg, bg & Background.hasExtras ? extended : undefined);
    if (!(fg & Foreground.underline)) this.#output.ascii(underlineColour(underlineOf(extended)));
  }

  reset(): void {
    this.change(0, 0, undefined);
  }

  #restyle(foreground: number, background: number, underline: number): void {
    const changes = (foreground ^ this.#foreground) | (background ^ this.#background);
    if (changes & ~Colour.bits || underline !== this.#underline || (foreground | background) === 0) {
      this.#output.ascii(RESET_STYLE);
      if ((foreground | background) & ~Colour.bits) this.#output.ascii(effectsOf(foreground, background, underline));
      this.#foreground = 0;
      this.#background = 0;
    }
    if ((foreground ^ this.#foreground) & Colour.bits) this.#output.ascii(setForeground(foreground & Colour.bits));
    if ((background ^ this.#background) & Colour.bits) this.#output.ascii(setBackground(background & Colour.bits));
    this.#foreground = foreground;
    this.#background = background;
    this.#underline = underline;
  }
}

/** Each in a sequence of its own, because a terminal that does not know colons skips the whole of one. */
function effectsOf(foreground: number, background: number, underline: number): string {
  let effects = '';
  for (const [bit, effect] of FOREGROUND_EFFECTS) if (foreground & bit) effects += effect;
  for (const [bit, effect] of BACKGROUND_EFFECTS) if (background & bit) effects += effect;
  if (!(foreground & Foreground.underline)) return effects;
  const style = (underline >> Underline.styleShift) & Underline.styleBits;
  return effects + setStyle(style > 1 ? `4:${style}` : '4') + underlineColour(underline);
}

function underlineColour(underline: number): string {
  const colour = underline & Colour.bits;
  // xterm records a return to the default colour by setting every bit.
  if ((colour & Colour.kind) === 0 || colour === Colour.bits) return '';
  return setStyle((colour & Colour.kind) === Colour.kind ? `58:2::${rgb(colour, ':')}` : `58:5:${colour & 0xff}`);
}

/** `base` is the parameter for black: 30 in the foreground and 40 in the background. */
function colourSetter(base: number): (colour: number) => string {
  const remembered = new Map<number, string>();
  return (colour) => {
    const known = remembered.get(colour);
    if (known) return known;
    const sequence = setStyle(colourParameters(colour, base));
    if (remembered.size >= MAX_REMEMBERED_COLOURS) remembered.clear();
    remembered.set(colour, sequence);
    return sequence;
  };
}

function colourParameters(colour: number, base: number): string {
  const index = colour & 0xff;
  switch (colour & Colour.kind) {
    case Colour.basic:
      return `${index < 8 ? base + index : base + 60 + index - 8}`;
    case Colour.indexed:
      return `${base + 8};5;${index}`;
    case Colour.kind:
      return `${base + 8};2;${rgb(colour, ';')}`;
    default:
      return `${base + 9}`;
  }
}

function rgb(colour: number, separator: string): string {
  return [(colour >> 16) & 0xff, (colour >> 8) & 0xff, colour & 0xff].join(separator);
}
