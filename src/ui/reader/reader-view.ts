import type { Direction } from '../../search/reading/find-match.ts';
import type { Size } from '../../terminal/terminal.ts';
import type { Run } from '../drawing/runs.ts';
import { innerColumns } from '../geometry.ts';
import type { Typed } from '../text-editor.ts';
import type { Message } from '../view.ts';

export interface ReaderLine {
  runs: Run[];
  /** Part of the step under the cursor. */
  isCurrent: boolean;
  isMarked: boolean;
}

export interface TurnRange {
  from: number;
  to: number;
}

export interface ReaderView {
  size: Size;
  title: string;
  /** Those in view. */
  lines: ReaderLine[];
  /** Absent until the conversation is open, and for one that is empty. */
  position?: { turn: number; last: number; isAtEnd: boolean };
  /** The tool call whose output the page begins in the middle of. */
  within?: string;
  /** What Enter would do to the step under the cursor. */
  enterDoes?: 'open' | 'fold';
  marked?: TurnRange;
  typing?: { direction: Direction; typed: Typed };
  hasSearch: boolean;
  isAllOpen: boolean;
  /** The first line in view of the list of keys, while that is on show. */
  helpTop?: number;
  message?: Message;
  /** Whether there is a running conversation to add or pin to. */
  canTake: boolean;
}

/** The cursor, and the mark or a space. */
const GUTTER = 2;
/** Borders, a rule, the message and the keys. */
const CHROME_ROWS = 5;

/** The room for the conversation's text. */
export function pageSize(size: Size): Size {
  return { columns: Math.max(8, innerColumns(size) - GUTTER), rows: Math.max(1, size.rows - CHROME_ROWS) };
}

export function nameOfTurns({ from, to }: TurnRange): string {
  return from === to ? `turn ${from}` : `turns ${from} to ${to}`;
}
