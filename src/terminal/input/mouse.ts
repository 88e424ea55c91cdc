import { type Bytes, encodeUtf8 } from '../../text/bytes.ts';
import { CSI, Mode } from '../sequences.ts';
import type { Point } from '../terminal.ts';

export interface MouseReport {
  action: 'press' | 'release' | 'drag' | 'move' | 'wheel-up' | 'wheel-down' | 'wheel-sideways';
  /** The button and the modifiers, as the terminal numbered them. */
  code: number;
  at: Point;
}

export interface CellPixels {
  width: number;
  height: number;
}

const BUTTON_BITS = 3;
const NO_BUTTON = 3;
const MOTION = 32;
const WHEEL = 64;
/** The old encodings add this to every number, to keep it printable. */
const OFFSET = 32;

export const isLeftButton = ({ code }: MouseReport): boolean => (code & ~MOTION) === 0;
export const isWheel = ({ action }: MouseReport): boolean => action.startsWith('wheel');

/** Reads a report in the SGR encoding, which we ask for, or the original one, which a terminal may send anyway. */
export function decodeMouse(bytes: Bytes): MouseReport | undefined {
  if (!bytes.startsWith(CSI)) return undefined;
  const sgr = /^<(\d+);(-?\d+);(-?\d+)([Mm])$/.exec(bytes.slice(CSI.length));
  if (sgr) return reportOf(sgr.slice(1, 4).map(Number), sgr[4] === 'm');
  if (bytes.length !== 6 || bytes[2] !== 'M') return undefined;
  const numbers = [3, 4, 5].map((index) => bytes.charCodeAt(index) - OFFSET);
  return reportOf(numbers, ((numbers[0] ?? 0) & (BUTTON_BITS | MOTION | WHEEL)) === NO_BUTTON);
}

function reportOf([code = 0, x = 1, y = 1]: number[], released: boolean): MouseReport {
  return { action: actionOf(code, released), code, at: { column: Math.max(0, x - 1), row: Math.max(0, y - 1) } };
}

function actionOf(code: number, released: boolean): MouseReport['action'] {
  const button = code & BUTTON_BITS;
  if (released) return 'release';
  if (code & WHEEL) return (['wheel-up', 'wheel-down'] as const)[button] ?? 'wheel-sideways';
  if (code & MOTION) return button === NO_BUTTON ? 'move' : 'drag';
  return 'press';
}

/** Whether a program that turned on this tracking mode is told of the report. */
export function isTracked(report: MouseReport, tracking: number): boolean {
  if (report.action === 'move') return tracking === Mode.mouseMotion;
  if (report.action === 'drag') return tracking === Mode.mouseMotion || tracking === Mode.mouseDrags;
  return report.action === 'press' || tracking !== Mode.mousePresses;
}

/** Empty when the encoding cannot reach that far. */
export function encodeMouse(report: MouseReport, encoding: number | undefined, cell: CellPixels): Bytes {
  const { code, at } = report;
  const released = report.action === 'release';
  const sgr = (x: number, y: number): Bytes => `${CSI}<${code};${x};${y}${released ? 'm' : 'M'}`;
  if (encoding === Mode.mouseSgr) return sgr(at.column + 1, at.row + 1);
  if (encoding === Mode.mousePixels) {
    return sgr(Math.ceil((at.column + 0.5) * cell.width), Math.ceil((at.row + 0.5) * cell.height));
  }
  const button = (released ? code | NO_BUTTON : code) + OFFSET;
  if (encoding === Mode.mouseUrxvt) return `${CSI}${button};${at.column + 1};${at.row + 1}M`;
  const numbers = [button, at.column + 1 + OFFSET, at.row + 1 + OFFSET];
  const characters = String.fromCharCode(...numbers);
  if (encoding === Mode.mouseUtf8) return `${CSI}M${encodeUtf8(characters)}`;
  return numbers.every((number) => number <= 0xff) ? `${CSI}M${characters}` : '';
}
