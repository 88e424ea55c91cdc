import type { LaunchRecord } from '../../lifecycle/launches.ts';
import type { IndexStatus } from '../../search/process/protocol.ts';
import type { Hit } from '../../search/query/searcher.ts';
import type { Size } from '../../terminal/terminal.ts';
import type { Run } from '../drawing/runs.ts';
import { innerColumns } from '../geometry.ts';
import type { Typed } from '../text-editor.ts';
import type { Message } from '../view.ts';

export interface Row extends Hit {
  /** `place` names its worktree. `isOwn` is for the session that the picker was opened from. */
  running?: Pick<LaunchRecord, 'status' | 'contextTokens'> & { place: string; branch?: string; isOwn: boolean };
  /** Its snippet names its worktree and branch, so its facts need not. */
  saysWhere?: boolean;
}

export interface PreviewLine {
  runs: Run[];
  /** The rank of the matching passage that it is part of. */
  passage?: number;
}

export interface MenuView {
  title: string;
  options: { label: string; key?: string }[];
  index: number;
  /** What is being typed in answer, in place of the query. */
  typed?: Typed;
}

export interface PickerView {
  size: Size;
  query: Typed;
  /** Those in view. Absent until the first search has come back. */
  rows?: Row[];
  /** The cursor's place among them. */
  index: number;
  matching: number;
  total: number;
  /** The ids of the marked entries. */
  marked: string[];
  /** The lines in view, wrapped. */
  preview: PreviewLine[];
  menu?: MenuView;
  indexing: IndexStatus;
  message?: Message;
  /** Whether there is a running conversation to add to. */
  canAdd: boolean;
  now: number;
}

/** What a click can land on. All but the preview as a whole are followed by their place. */
export const TARGETS = { row: 'row ', option: 'option ', passage: 'passage ', preview: 'preview' } as const;

export const LINES_PER_ROW = 2;
/** The cursor, the mark and a space. */
export const ROW_GUTTER = 3;
/** A rule, with a space on each side. */
export const DIVIDER_COLUMNS = 3;
/** Borders, the query, a rule, the message and the keys. */
const CHROME_ROWS = 6;
const SIDE_BY_SIDE_FROM = 120;
const PREVIEW_FROM_ROWS = 12;
const LIST_SHARE = 0.56;

export interface PickerLayout {
  isSideBySide: boolean;
  body: Size;
  list: Size;
  preview: Size;
  pageLength: number;
}

/** The preview stands beside the list on a wide terminal, below it on a narrow one, and goes on a very low one. */
export function pickerLayout(size: Size): PickerLayout {
  const body = { columns: innerColumns(size), rows: Math.max(LINES_PER_ROW, size.rows - CHROME_ROWS) };
  const isSideBySide = size.columns >= SIDE_BY_SIDE_FROM;
  const listRows = isSideBySide || body.rows < PREVIEW_FROM_ROWS ? body.rows : body.rows * LIST_SHARE;
  const pageLength = Math.floor(listRows / LINES_PER_ROW);
  const columns = isSideBySide ? Math.floor(body.columns * LIST_SHARE) : body.columns;
  const list = { columns, rows: pageLength * LINES_PER_ROW };
  const preview = isSideBySide
    ? { columns: body.columns - columns - DIVIDER_COLUMNS, rows: body.rows }
    : { columns, rows: Math.max(0, body.rows - list.rows - 1) };
  return { isSideBySide, body, list, preview, pageLength };
}
