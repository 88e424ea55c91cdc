import type { ReactElement } from 'react';
import { EDITOR_KEYS, REVIEW_KEYS as KEYS } from '../../src/ui/keys.ts';
import type { Hint } from '../../src/ui/kit/hints.ts';
import type { ReviewView } from '../../src/ui/view.ts';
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

function listMoves({ items, index, ticked }: ReviewView): Hint[] {
  return [
    ...(ticked.length > 0 ? [[KEYS.send, `send ${ticked.length}`] as const] : []),
    [KEYS.nextSection, 'section'],
    [KEYS.add, 'add'],
    [KEYS.edit, 'edit'],
    [KEYS.drop, items[index]?.dropped ? 'restore' : 'drop'],
    [KEYS.pin, items[index]?.pinned ? 'unpin' : 'pin'],
    [KEYS.undo, 'undo'],
    [KEYS.editAll, 'editor'],
    [KEYS.copy, 'copy'],
    [KEYS.share, 'share'],
    [KEYS.source, 'source'],
    [KEYS.text, 'exact text'],
    [KEYS.help, 'keys'],
  ];
}

function hintsOf(view: ReviewView): { moves: Hint[]; ends: Hint[] } {
  switch (view.mode.name) {
    case 'list':
      return { moves: listMoves(view), ends: listEnds(view) };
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
