import type { ReactElement } from 'react';
import { EDITOR_KEYS, REVIEW_KEYS as KEYS } from '../../src/ui/keys.ts';
import type { Hint } from '../../src/ui/kit/hints.ts';
import type { ReviewRow, ReviewView } from '../../src/ui/view.ts';
import { KeyHints } from '../key-hints.tsx';

const BACK: Hint = [KEYS.cancel, 'back'];
const LIST_ENDS: Record<ReviewView['purpose'], Hint[]> = {
  replace: [
    [KEYS.accept, 'hand off'],
    [KEYS.continue, 'hand off and continue'],
    [KEYS.native, 'compact natively'],
    BACK,
  ],
  automatic: [
    [KEYS.accept, 'hand off'],
    [KEYS.native, 'compact natively'],
    [KEYS.cancel, "add it to the agent's summary"],
  ],
  supplement: [
    [KEYS.accept, "add to the agent's summary"],
    [KEYS.native, 'the summary alone'],
    [KEYS.cancel, 'add only what it drops'],
  ],
  export: [[KEYS.accept, 'export and copy'], [KEYS.receiver, 'receiver'], BACK],
  add: [[KEYS.accept, 'add to this conversation'], [KEYS.continue, 'add and continue'], BACK],
};

function listEnds({ purpose, enterDoes, brief, waitsForBrief }: ReviewView): Hint[] {
  const usual: Hint[] = enterDoes ? [[KEYS.accept, enterDoes], BACK] : LIST_ENDS[purpose];
  const waysOut = usual.filter(([binding]) => binding === KEYS.native || binding === KEYS.cancel);
  if (brief.name === 'failed') return [[KEYS.brief, 'try again'], [KEYS.accept, 'go without'], ...waysOut];
  if (waitsForBrief) return [[KEYS.accept, 'go now, without the brief'], ...waysOut];
  return brief.name === 'coming' ? [[KEYS.accept, `${usual[0]?.[1]} when the brief arrives`], ...waysOut] : usual;
}

/** The keys for what the cursor is on come first, since a narrow line loses those at its end. */
function listMoves({ header, rows, cursor, ticked, selected, section }: ReviewView): Hint[] {
  const row = [...header, ...rows].find(({ id }) => id === cursor);
  const help: Hint = [KEYS.help, 'keys'];
  const recasts: Hint[] = [
    [KEYS.makeTask, 'task'],
    [KEYS.makeRule, 'rule'],
  ];
  const move: Hint = [{ keys: [`${KEYS.moveBack.keys[0]}/${KEYS.moveOn.keys[0]}`] }, 'move'];
  if (selected > 0) {
    return [
      [KEYS.drop, 'drop'],
      [KEYS.pin, 'pin'],
      move,
      ...recasts,
      ...(section === 'A' ? [[KEYS.send, 'send'] as const] : []),
      help,
    ];
  }
  const drop: Hint = [KEYS.drop, row?.isDropped ? 'restore' : 'drop'];
  const onRow: Record<ReviewRow['type'], Hint[]> = {
    header: [[KEYS.edit, 'edit'], drop, [KEYS.pin, row?.isPinned ? 'unpin' : 'pin']],
    item: [[KEYS.add, 'add'], [KEYS.edit, 'edit'], drop, [KEYS.pin, row?.isPinned ? 'unpin' : 'pin']],
    turn: [[KEYS.openTurn, row?.isOpen ? 'fold' : 'open'], [KEYS.pin, row?.isPinned ? 'unpin' : 'keep whole'], drop],
    gone: [
      [KEYS.add, 'add'],
      [KEYS.drop, 'bring back'],
    ],
  };
  return [
    ...(ticked > 0 ? [[KEYS.send, `send ${ticked}`] as const] : []),
    [KEYS.nextSection, 'section'],
    ...(row ? onRow[row.type] : [[KEYS.add, 'add'] as const]),
    [KEYS.filter, 'filter'],
    [KEYS.range, 'select'],
    ...recasts,
    move,
    [KEYS.undo, 'undo'],
    [KEYS.source, 'source'],
    [KEYS.mask, 'mask'],
    [KEYS.editAll, 'editor'],
    [KEYS.copy, 'copy'],
    [KEYS.share, 'share'],
    [KEYS.text, 'exact text'],
    help,
  ];
}

/** While Esc would end a selection or a filter, it says so. */
function withEscape(ends: Hint[], { selected, filter, onlyChanges }: ReviewView): Hint[] {
  if (selected === 0 && filter === '' && !onlyChanges) return ends;
  return [
    ...ends.filter(([binding]) => binding !== KEYS.cancel),
    [KEYS.cancel, selected > 0 ? 'unselect' : 'show all'],
  ];
}

function hintsOf(view: ReviewView): { moves: Hint[]; ends: Hint[] } {
  switch (view.mode.name) {
    case 'list':
      return { moves: listMoves(view), ends: withEscape(listEnds(view), view) };
    case 'typing':
      return {
        moves: [[EDITOR_KEYS.deleteToLineStart, 'clear']],
        ends: [
          [EDITOR_KEYS.save, view.mode.verb],
          [EDITOR_KEYS.discard, 'discard'],
        ],
      };
    case 'editing':
      return {
        moves: [
          [EDITOR_KEYS.newline, 'new line'],
          [EDITOR_KEYS.wordLeft, 'by word'],
          [EDITOR_KEYS.deleteWordLeft, 'delete word'],
          [EDITOR_KEYS.undo, 'undo'],
        ],
        ends: [
          [EDITOR_KEYS.save, 'save the item'],
          [EDITOR_KEYS.discard, 'discard'],
        ],
      };
    case 'reading':
      return {
        moves: [
          [{ keys: ['↑↓'] }, 'scroll'],
          [KEYS.pageDown, 'next page'],
        ],
        ends: [[KEYS.accept, 'back to the list'], BACK],
      };
    case 'choosing':
      return { moves: [[{ keys: ['↑↓'] }, 'move']], ends: [[KEYS.accept, view.mode.verb], BACK] };
  }
}

/** The keys that apply now. The second line always says what Enter will do. */
export function Footer({ view, width }: { view: ReviewView; width: number }): ReactElement {
  const { moves, ends } = hintsOf(view);
  return (
    <>
      <KeyHints hints={moves} width={width} />
      <KeyHints hints={ends} width={width} />
    </>
  );
}
