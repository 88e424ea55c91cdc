// The control sequences that we write, by name.
import type { Point } from './terminal.ts';

export const ESC = '\x1b';
export const CSI = `${ESC}[`;
export const OSC = `${ESC}]`;
export const ST = `${ESC}\\`;

/** DEC private modes. */
export const Mode = {
  applicationCursor: 1,
  wideScreen: 3,
  origin: 6,
  autowrap: 7,
  autorepeat: 8,
  mousePresses: 9,
  cursorVisible: 25,
  reverseWrap: 45,
  oldAlternateScreen: 47,
  sideMargins: 69,
  mouseClicks: 1000,
  mouseDrags: 1002,
  mouseMotion: 1003,
  mouseUtf8: 1005,
  mouseSgr: 1006,
  wheelAsArrows: 1007,
  mouseUrxvt: 1015,
  mousePixels: 1016,
  clearedAlternateScreen: 1047,
  savedCursor: 1048,
  alternateScreen: 1049,
  bracketedPaste: 2004,
  synchronizedOutput: 2026,
  resizeReports: 2048,
} as const;

export const setMode = (mode: number, on: boolean): string => `${CSI}?${mode}${on ? 'h' : 'l'}`;
export const setInsertMode = (on: boolean): string => `${CSI}4${on ? 'h' : 'l'}`;
export const setKeypad = (application: boolean): string => `${ESC}${application ? '=' : '>'}`;
export const setOtherKeys = (level: number): string => (level > 0 ? `${CSI}>4;${level}m` : `${CSI}>4m`);
export const setCursorShape = (shape: number): string => `${CSI}${shape} q`;

export const pushKeyboardFlags = (flags: number): string => `${CSI}>${flags}u`;
export const popKeyboardFlags = (count: number): string => `${CSI}<${count}u`;
export const setKeyboardFlags = (flags: number): string => `${CSI}=${flags};1u`;

export const moveTo = ({ column, row }: Point): string => `${CSI}${row + 1};${column + 1}H`;
export const moveToColumn = (column: number): string => `${CSI}${column + 1}G`;
export const moveDown = (rows: number): string => (rows === 0 ? '' : `${CSI}${Math.abs(rows)}${rows > 0 ? 'B' : 'A'}`);
export const NEW_LINE = '\r\n';
export const SAVE_CURSOR = `${ESC}7`;
const RESTORE_CURSOR = `${ESC}8`;
export const ASK_CURSOR_POSITION = `${CSI}6n`;

export const setMargins = (top: number, bottom: number): string => `${CSI}${top + 1};${bottom + 1}r`;
/** Setting the margins also moves the cursor, so it is put back. */
export const RESET_MARGINS = `${SAVE_CURSOR}${CSI}r${RESTORE_CURSOR}`;

export const eraseCells = (count: number): string => `${CSI}${count}X`;
export const ERASE_RIGHT = `${CSI}K`;
export const ERASE_LINE = `${CSI}2K`;
export const ERASE_BELOW = `${CSI}J`;
export const ERASE_SCREEN = `${CSI}2J`;
export const ERASE_SCROLLBACK = `${CSI}3J`;

export const setStyle = (parameters: string): string => `${CSI}${parameters}m`;
export const RESET_STYLE = setStyle('0');
export const inverse = (text: string): string => `${setStyle('7')}${text}${RESET_STYLE}`;
/** A link is `parameters;address`. */
export const setLink = (link: string): string => `${OSC}8;${link || ';'}${ST}`;

export const designateCharset = (slot: 0 | 1, lineDrawing: boolean): string =>
  `${ESC}${slot === 0 ? '(' : ')'}${lineDrawing ? '0' : 'B'}`;
export const shiftToCharset = (slot: 0 | 1): string => (slot === 0 ? '\x0f' : '\x0e');

export const setClipboard = (text: string): string => `${OSC}52;c;${Buffer.from(text).toString('base64')}\x07`;

export const PASTE_START = `${CSI}200~`;
export const PASTE_END = `${CSI}201~`;
export const arrowKey = (direction: 'up' | 'down', application: boolean): string =>
  `${application ? `${ESC}O` : CSI}${direction === 'up' ? 'A' : 'B'}`;

/** Shows everything that `drawing` does at once, in terminals that can. */
export const atOnce = (drawing: string): string =>
  `${setMode(Mode.synchronizedOutput, true)}${drawing}${setMode(Mode.synchronizedOutput, false)}`;
