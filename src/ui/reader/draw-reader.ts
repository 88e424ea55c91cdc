import { cellsOf } from '../../text/rows.ts';
import { grouped } from '../../text/wording.ts';
import { drawFrame, drawHints, drawPrompt, drawStatus, INSIDE_AT, tooSmall } from '../drawing/frame.ts';
import { drawRuns } from '../drawing/runs.ts';
import { fitted, style } from '../drawing/styled.ts';
import { innerColumns } from '../geometry.ts';
import { EDITOR_KEYS, labelOf } from '../keys.ts';
import type { Hint } from '../kit/hints.ts';
import type { Picture } from '../view.ts';
import { READER_KEYS as KEYS } from './reader-keys.ts';
import { nameOfTurns, pageSize, type ReaderLine, type ReaderView } from './reader-view.ts';

const KEY_COLUMNS = 22;

export function drawReader(view: ReaderView): Picture {
  const { size, title, lines, typing, helpTop } = view;
  const width = innerColumns(size);
  const prompt = typing && drawPrompt(typing.direction === 'next' ? '/' : '?', typing.typed, width);
  const status = prompt && !view.message ? [prompt.line] : drawStatus(view.message, width);
  const body = helpTop === undefined ? lines.map(drawLine) : drawHelp(width).slice(helpTop);
  const footer = [drawPosition(view, width), ...status, drawHints(hintsOf(view), width)];
  return (
    tooSmall(size) ?? {
      lines: drawFrame(size, { title: 'Conversation', subtitle: title, body, footer }),
      cursor: prompt && !view.message ? { column: INSIDE_AT.column + prompt.cursor, row: size.rows - 3 } : undefined,
      targets: [],
    }
  );
}

function drawLine({ runs, isCurrent, isMarked }: ReaderLine): string {
  return style.accent(isCurrent ? '▌' : ' ') + style.warning(isMarked ? '┃' : ' ') + drawRuns(runs);
}

/** A rule, with the place let into it. */
function drawPosition(view: ReaderView, width: number): string {
  const inset = (words: string, room: number): string => (words && room > 8 ? ` ${fitted(words, room - 2)} ` : '');
  const right = inset(positionOf(view), width - 4);
  const left = inset(view.helpTop === undefined ? (view.within ?? '') : '', width - cellsOf(right) - 6);
  return style.dim(`──${left}${'─'.repeat(width - cellsOf(left + right) - 4)}`) + right + style.dim('──');
}

function positionOf({ size, position, marked, helpTop }: ReaderView): string {
  if (helpTop !== undefined) {
    const below = Object.keys(KEYS).length - helpTop - pageSize(size).rows;
    return below > 0 ? `${below} more below` : '';
  }
  const facts = [
    marked && `${nameOfTurns(marked)} marked`,
    position && `turn ${grouped(position.turn)} of ${grouped(position.last)}`,
    position?.isAtEnd && 'end',
  ];
  return facts.filter(Boolean).join(' · ');
}

function drawHelp(width: number): string[] {
  return Object.values(KEYS).map(({ keys, does }) => {
    const names = keys.slice(0, 3).map(labelOf).join(' ').padEnd(KEY_COLUMNS);
    return style.key(names.slice(0, width)) + fitted(does, width - KEY_COLUMNS);
  });
}

function hintsOf(view: ReaderView): (Hint | false)[] {
  const { typing, helpTop, marked, position, enterDoes, hasSearch, canTake } = view;
  if (typing) {
    const whither = typing.direction === 'next' ? 'forward' : 'backward';
    return [
      [EDITOR_KEYS.save, `search ${whither}`],
      [EDITOR_KEYS.discard, 'cancel'],
    ];
  }
  if (helpTop !== undefined)
    return [
      [{ keys: ['↑↓'] }, 'scroll'],
      [KEYS.close, 'back'],
    ];
  if (!position) return [[KEYS.close, 'back']];
  if (marked) {
    return [
      canTake && [KEYS.add, 'add to this conversation'],
      canTake && [KEYS.pin, 'pin'],
      [KEYS.copy, 'copy'],
      [{ keys: ['[ ]'] }, 'extend'],
      [KEYS.unmark, 'unmark'],
    ];
  }
  return [
    enterDoes !== undefined && [KEYS.fold, enterDoes],
    [KEYS.help, 'keys'],
    hasSearch ? [KEYS.next, 'next match'] : [KEYS.search, 'search'],
    [KEYS.nextStep, 'move'],
    [KEYS.mark, 'mark'],
    canTake && [KEYS.add, 'add'],
    canTake && [KEYS.pin, 'pin'],
    [KEYS.copy, 'copy'],
    [{ keys: ['[ ]'] }, 'turns'],
    hasSearch && [KEYS.search, 'search'],
    [KEYS.foldAll, view.isAllOpen ? 'fold all' : 'open all'],
    [KEYS.close, 'back'],
  ];
}
