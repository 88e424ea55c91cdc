import { oneLine, plainText } from '../../../text/plain-text.ts';
import { wrapIntoLines } from '../../../text/rows.ts';
import { counted, grouped } from '../../../text/wording.ts';
import { fitHints, HINT_GAP, type Hint } from '../../kit/hints.ts';
import { TONES } from '../../kit/theme.ts';
import type { Message } from '../../view.ts';
import { PICKER_KEYS as KEYS } from '../picker-keys.ts';
import type { PickerView } from '../picker-view.ts';
import { fitted, inColour, style } from './styled.ts';

const FILTERS = 'Narrow with "a phrase"  agent:codex  project:.  branch:fix  since:3d';
const MOST_MESSAGE_LINES = 4;

/** The status, which takes more than one line only for a message, and then the keys. */
export function drawFooter(view: PickerView, width: number): string[] {
  const { tone = 'plain', text = '' } = statusOf(view) ?? {};
  const { sign, colour } = TONES[tone];
  const status =
    tone === 'plain'
      ? [style.dim(fitted(text, width))]
      : wrapIntoLines(sign + text, width).map((line) => inColour(colour)(line));
  const hints = fitHints(hintsOf(view), width, 'last').map(({ label, words }) => `${style.key(label)} ${words}`);
  return [...status.slice(0, MOST_MESSAGE_LINES), hints.join(' '.repeat(HINT_GAP))];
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
  const hints: (Hint | false)[] = [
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
  return hints.filter((hint) => hint !== false);
}
