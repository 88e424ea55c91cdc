import { oneLine, plainText } from '../../../text/plain-text.ts';
import { wrapIntoLines } from '../../../text/rows.ts';
import { counted, grouped } from '../../../text/wording.ts';
import { type Binding, labelOf } from '../../keys.ts';
import type { Message } from '../../view.ts';
import { PICKER_KEYS as KEYS } from '../picker-keys.ts';
import type { PickerView } from '../picker-view.ts';
import { fitted, joined, type Styled, style, styled } from './styled.ts';

const FILTERS = 'Narrow with "a phrase"  agent:codex  project:.  branch:fix  since:3d';
const MOST_MESSAGE_LINES = 4;
const SIGNS: Record<Message['tone'], string> = { plain: '', good: '✓ ', warning: '! ' };

type Hint = [binding: Pick<Binding, 'keys'>, words: string] | false;

/** The status, which takes more than one line only for a message, and then the keys. */
export function drawFooter(view: PickerView, width: number): Styled[] {
  const { tone = 'plain', text = '' } = statusOf(view) ?? {};
  const status =
    tone === 'plain'
      ? [styled(fitted(text, width), style.dim)]
      : wrapIntoLines(SIGNS[tone] + text, width).map((line) => styled(line, style[tone]));
  return [...status.slice(0, MOST_MESSAGE_LINES), drawHints(hintsOf(view), width)];
}

/** The one thing most worth saying now. */
function statusOf({ message, menu, total: indexed, indexing }: PickerView): Message | undefined {
  const { isWorking, done, total, skipped, notice } = indexing;
  if (message || menu) return message;
  const progress = isWorking && total > 0 ? `Indexing, newest first: ${grouped(done)} of ${grouped(total)}.` : '';
  if (notice) return { tone: 'warning', text: oneLine(plainText(`${notice} ${progress}`)) };
  const skips =
    skipped.length > 0 && `Skipped ${counted(skipped.length, 'unreadable file')}. \`handoff-tui search\` says why.`;
  return { tone: 'plain', text: progress || skips || (indexed > 0 ? FILTERS : '') };
}

function hintsOf({ menu, rows = [], marked, canAdd }: PickerView): Hint[] {
  const leave: Hint = [KEYS.cancel, canAdd || menu ? 'back' : 'quit'];
  if (menu) return [[KEYS.accept, 'choose'], [{ keys: ['↑↓'] }, 'move'], leave];
  if (rows.length === 0 && marked.length === 0) return [leave];
  const merges = marked.length > 1;
  return [
    [KEYS.accept, `${merges ? `merge ${marked.length}` : 'review'} and ${canAdd ? 'add' : 'start'}`],
    [KEYS.actions, 'more'],
    [KEYS.mark, 'mark'],
    !merges && [KEYS.resume, 'resume'],
    [KEYS.other, 'other agent'],
    canAdd && [KEYS.tasks, 'tasks alone'],
    canAdd && [KEYS.fresh, 'start afresh'],
    [KEYS.copy, 'copy'],
    [{ keys: ['shift+↑↓'] }, 'preview'],
    leave,
  ];
}

/** Where the line is too narrow, hints go from the end, but for the last. */
function drawHints(hints: readonly Hint[], width: number): Styled {
  const shown = hints
    .filter((hint) => hint !== false)
    .map(([{ keys }, words]) => joined(styled(labelOf(keys[0] ?? ''), style.key), styled(` ${words}`)));
  const line = (): Styled => joined(...shown.flatMap((hint, index) => (index > 0 ? [styled('  '), hint] : [hint])));
  while (line().cells > width) shown.splice(Math.max(0, shown.length - 2), 1);
  return line();
}
