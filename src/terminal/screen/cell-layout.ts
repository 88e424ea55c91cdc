// How xterm.js packs a cell into three 32-bit words. These are enums because the bundler inlines an enum's members.

/** The content comes first. */
export enum Word {
  foreground = 1,
  background = 2,
  perCell = 3,
}

export enum Content {
  codePoint = 0x1fffff,
  isCluster = 0x200000,
  widthShift = 22,
  /** One cell wide, and never written to. */
  narrow = 0x400000,
  space = 0x400020,
}

/** The low bits of the foreground, of the background, and of an underline. */
export enum Colour {
  /** Neither of these bits: the default colour. Both: red, green and blue. */
  kind = 0x3000000,
  basic = 0x1000000,
  indexed = 0x2000000,
  bits = 0x3ffffff,
}

export enum Foreground {
  inverse = 0x4000000,
  bold = 0x8000000,
  underline = 0x10000000,
  blink = 0x20000000,
  invisible = 0x40000000,
  strikethrough = 0x80000000,
}

export enum Background {
  italic = 0x4000000,
  dim = 0x8000000,
  /** The cell has an underline or a link, which are kept beside its words. */
  hasExtras = 0x10000000,
  overline = 0x40000000,
}

export enum Underline {
  styleShift = 26,
  styleBits = 7,
}
