import { RESET_STYLE, setLink, setStyle } from '../sequences.ts';
import { Background, Colour, Foreground, Underline } from './cell-layout.ts';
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

/** The style that the real terminal is writing in. It starts plain, and each method returns what is to be written. */
export class Pen {
  #foreground = 0;
  #background = 0;
  #underline = 0;
  #link = '';

  /** Changes to the style of a cell. Colours keep their kind, so the user's palette still applies. */
  change(foreground: number, background: number, extras: Extras | undefined): string {
    const underline = foreground & Foreground.underline ? underlineOf(extras) : 0;
    const style = this.#restyle(foreground | 0, background & BACKGROUND_BITS, underline);
    const link = linkOf(extras);
    if (link === this.#link) return style;
    this.#link = link;
    return style + setLink(link);
  }

  /** Takes on all of these attributes, even the colour of an underline that is not on yet. */
  takeUp({ fg, bg, extended }: Attributes): string {
    const style = this.change(fg, bg, bg & Background.hasExtras ? extended : undefined);
    return fg & Foreground.underline ? style : style + underlineColour(underlineOf(extended));
  }

  reset(): string {
    return this.change(0, 0, undefined);
  }

  #restyle(foreground: number, background: number, underline: number): string {
    const changes = (foreground ^ this.#foreground) | (background ^ this.#background);
    if (changes === 0 && underline === this.#underline) return '';
    let style = '';
    if (changes & ~Colour.bits || underline !== this.#underline || (foreground | background) === 0) {
      style = RESET_STYLE + effectsOf(foreground, background, underline);
      this.#foreground = 0;
      this.#background = 0;
    }
    if ((foreground ^ this.#foreground) & Colour.bits) style += setStyle(colourParameters(foreground, 30));
    if ((background ^ this.#background) & Colour.bits) style += setStyle(colourParameters(background, 40));
    this.#foreground = foreground;
    this.#background = background;
    this.#underline = underline;
    return style;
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
