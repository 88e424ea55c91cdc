// A terminal for tests to look at. It shares no code with the product but the widths of characters.
import xterm from '@xterm/headless';
import { CELL_WIDTHS } from '../../../src/text/cell-widths.ts';

const EFFECTS = ['Bold', 'Dim', 'Italic', 'Blink', 'Inverse', 'Invisible', 'Strikethrough', 'Overline'];
const UNDERLINED = 0x10000000;
const DEFAULT_UNDERLINE_COLOUR = 0x3ffffff;
const ON_BY_DEFAULT = [7, 25, 1007];

export function emulated(columns, rows) {
  const terminal = new xterm.Terminal({
    cols: columns,
    rows,
    scrollback: 20_000,
    allowProposedApi: true,
    logLevel: 'off',
  });
  prepareForComparing(terminal);
  return terminal;
}

export function prepareForComparing(terminal) {
  terminal.unicode.register(CELL_WIDTHS);
  terminal.unicode.activeVersion = CELL_WIDTHS.version;
  // xterm forgets the address of a link once the row it began on has gone.
  terminal._core._oscLinkService._removeMarkerFromLink = () => {};
}

export const writeNow = (terminal, data) => terminal._core.writeSync(data);

function describeCell(terminal, line, column, columns) {
  const cell = line.getCell(column);
  const isWhole = (at) => at + 1 < columns && line.getCell(at)?.getWidth() === 2 && isSecondHalf(line.getCell(at + 1));
  if (column > 0 && isWhole(column - 1)) return '';
  const text = ((cell.getWidth() === 1 || isWhole(column)) && cell.getChars()) || ' ';
  const extras = cell.hasExtendedAttrs() ? cell.extended : undefined;
  const style = [
    cell.isFgDefault() ? '' : `fg${cell.getFgColorMode() >> 24}:${cell.getFgColor()}`,
    cell.isBgDefault() ? '' : `bg${cell.getBgColorMode() >> 24}:${cell.getBgColor()}`,
    ...EFFECTS.filter((effect) => cell[`is${effect}`]()),
    cell.fg & UNDERLINED ? `underline${((extras?._ext ?? 0) >> 26) & 7 || 1}:${underlineColourOf(extras)}` : '',
    extras?.urlId ? addressOf(terminal, extras.urlId) : '',
  ].filter(Boolean);
  return style.length > 0 ? `⟨${text} ${style.join(' ')}⟩` : text;
}

function underlineColourOf({ underlineColor = 0 } = {}) {
  if (underlineColor === DEFAULT_UNDERLINE_COLOUR) return 0;
  return underlineColor >> 24 === 3 ? underlineColor : underlineColor & 0x30000ff;
}

/** The product's own emulator keeps a link itself where xterm keeps its number. */
function addressOf(terminal, link) {
  return typeof link === 'string' ? link.replace(/^.*?;/, '') : terminal._core._oscLinkService.getLinkData(link).uri;
}

const isSecondHalf = (cell) => cell.getWidth() === 0 && cell.getChars() === '';

/** Each row of the screen, or from line `from` on, with every cell's text, colours, effects and link. */
export function cellsOf(terminal, columns = terminal.cols, from = terminal.buffer.active.baseY) {
  const { active } = terminal.buffer;
  return Array.from({ length: active.baseY + terminal.rows - from }, (_, row) => {
    const line = active.getLine(from + row);
    const cells = Array.from({ length: columns }, (_, column) => describeCell(terminal, line, column, columns));
    return cells.join('').trimEnd();
  });
}

export function pictureOf(terminal, columns = terminal.cols) {
  const { cursorX, cursorY } = terminal.buffer.active;
  return {
    cells: cellsOf(terminal, columns),
    cursor: [Math.min(cursorX, columns - 1), cursorY],
    cursorHidden: terminal._core.coreService.isCursorHidden,
  };
}

/** The normal screen and its scrollback as text, with wrapped lines joined. */
export function transcriptOf(terminal) {
  const { normal } = terminal.buffer;
  let text = '';
  for (let index = 0; index < normal.length; index++) {
    const line = normal.getLine(index);
    text += (line.isWrapped || index === 0 ? '' : '\n') + line.translateToString(true);
  }
  return text.replace(/ +$/gm, '').trimEnd();
}

/** Teaches the terminal the keyboard protocols, and returns a function that lists every mode left changed. */
export function watchModes(terminal) {
  const flipped = new Set();
  const stacks = { normal: [], alternate: [] };
  const stack = () => stacks[terminal.buffer.active.type];
  const other = { otherKeys: 0, cursorShape: 0 };
  const on = (id, handle) => terminal.parser.registerCsiHandler(id, (parameters) => void handle(parameters) ?? false);
  for (const final of 'hl') {
    on({ prefix: '?', final }, (modes) => {
      for (const mode of modes) flipped[(final === 'h') === ON_BY_DEFAULT.includes(mode) ? 'delete' : 'add'](mode);
    });
  }
  on({ prefix: '>', final: 'u' }, ([flags]) => stack().push(flags));
  on({ prefix: '<', final: 'u' }, ([count]) => stack().splice(-(count || 1)));
  on({ prefix: '?', final: 'u' }, () => terminal.input(`\x1b[?${stack().at(-1) ?? 0}u`, false));
  on({ prefix: '>', final: 'm' }, ([, level = 0]) => Object.assign(other, { otherKeys: level }));
  on({ intermediates: ' ', final: 'q' }, ([cursorShape]) => Object.assign(other, { cursorShape }));
  return () => {
    const { scrollTop, scrollBottom } = terminal._core.buffer;
    const { fg, bg } = terminal._core._inputHandler.getAttrData();
    return [
      ...[...flipped].sort((a, b) => a - b).map((mode) => `?${mode}`),
      ...Object.entries(stacks).flatMap(([screen, flags]) => (flags.length ? `${screen} keyboard ${flags}` : [])),
      ...Object.entries(other).flatMap(([name, value]) => (value ? `${name} ${value}` : [])),
      ...['applicationKeypadMode', 'insertMode'].filter((name) => terminal.modes[name]),
      ...(scrollTop > 0 || scrollBottom < terminal.rows - 1 ? ['margins'] : []),
      ...(fg || bg ? ['pen'] : []),
      ...(terminal._core._charsetService.charset ? ['charset'] : []),
    ];
  };
}
