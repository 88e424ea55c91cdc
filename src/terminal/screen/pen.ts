import { setLink, setStyle } from '../sequences.ts';
import {
  type Attributes,
  Background,
  Colour,
  type Extras,
  Foreground,
  linkOf,
  Underline,
  underlineOf,
} from './xterm-internals.ts';

const COLOUR_BITS = Colour.kind | Colour.value;
const FOREGROUND_EFFECTS = [
  [Foreground.bold, 1],
  [Foreground.blink, 5],
  [Foreground.inverse, 7],
  [Foreground.invisible, 8],
  [Foreground.strikethrough, 9],
] as const;
const BACKGROUND_EFFECTS = [
  [Background.dim, 2],
  [Background.italic, 3],
  [Background.overline, 53],
] as const;
const BACKGROUND_BITS = COLOUR_BITS | Background.dim | Background.italic | Background.overline;

/** The style that the real terminal is writing in. It starts plain. */
export class Pen {
  #foreground = 0;
  #background = 0;
  #underline = 0;
  #link = '';

  /** The sequences that change to the style of a cell. Colours keep their kind, so the user's palette still applies. */
  change(foreground: number, background: number, extras: Extras | undefined): string {
    const underline = foreground & Foreground.underline ? underlineOf(extras) : 0;
    const link = linkOf(extras);
    const style = this.#restyle(foreground | 0, background & BACKGROUND_BITS, underline);
    if (link === this.#link) return style;
    this.#link = link;
    return style + setLink(link);
  }

  reset(): string {
    return this.change(0, 0, undefined);
  }

  #restyle(foreground: number, background: number, underline: number): string {
    let foregroundChanges = foreground ^ this.#foreground;
    let backgroundChanges = background ^ this.#background;
    const effectsChange = (foregroundChanges | backgroundChanges) & ~COLOUR_BITS || underline !== this.#underline;
    if (!effectsChange && !foregroundChanges && !backgroundChanges) return '';
    this.#foreground = foreground;
    this.#background = background;
    this.#underline = underline;

    let style = '';
    if (effectsChange || (foreground | background) === 0) {
      style = setStyle(`0${effectsOf(foreground, background)}`) + underlining(foreground, underline);
      foregroundChanges = foreground & COLOUR_BITS;
      backgroundChanges = background & COLOUR_BITS;
    }
    if (foregroundChanges) style += setStyle(colourOf(foreground, 30));
    if (backgroundChanges) style += setStyle(colourOf(background, 40));
    return style;
  }
}

/** Gives a plain pen all of these attributes, even the colour of an underline that is not on yet. */
export function takeUp({ fg, bg, extended }: Attributes): string {
  const waitingColour = fg & Foreground.underline ? '' : underlineColour(underlineOf(extended));
  return new Pen().change(fg, bg, bg & Background.hasExtras ? extended : undefined) + waitingColour;
}

function effectsOf(foreground: number, background: number): string {
  let parameters = '';
  if (((foreground | background) & ~COLOUR_BITS) === 0) return parameters;
  for (const [bit, parameter] of FOREGROUND_EFFECTS) if (foreground & bit) parameters += `;${parameter}`;
  for (const [bit, parameter] of BACKGROUND_EFFECTS) if (background & bit) parameters += `;${parameter}`;
  return parameters;
}

/** In sequences of their own, because a terminal that does not know colons skips the whole of one. */
function underlining(foreground: number, underline: number): string {
  if (!(foreground & Foreground.underline)) return '';
  const style = (underline >> Underline.styleShift) & Underline.styleBits;
  return setStyle(style > 1 ? `4:${style}` : '4') + underlineColour(underline);
}

function underlineColour(underline: number): string {
  const colour = underline & COLOUR_BITS;
  // xterm records a return to the default colour by setting every bit.
  if ((colour & Colour.kind) === 0 || colour === COLOUR_BITS) return '';
  return setStyle((colour & Colour.kind) === Colour.kind ? `58:2::${rgb(colour, ':')}` : `58:5:${colour & 0xff}`);
}

/** `base` is 30 for the foreground and 40 for the background. */
function colourOf(word: number, base: number): string {
  const index = word & 0xff;
  switch (word & Colour.kind) {
    case 0:
      return `${base + 9}`;
    case Colour.basic:
      return `${index < 8 ? base + index : base + 60 + index - 8}`;
    case Colour.indexed:
      return `${base + 8};5;${index}`;
    default:
      return `${base + 8};2;${rgb(word, ';')}`;
  }
}

function rgb(word: number, separator: string): string {
  return `${(word >> 16) & 0xff}${separator}${(word >> 8) & 0xff}${separator}${word & 0xff}`;
}
