import { oneLine, plainText } from '../../../text/plain-text.ts';
import { counted, grouped } from '../../../text/wording.ts';
import { drawHints, drawStatus } from '../../drawing/frame.ts';
import type { Hint } from '../../kit/hints.ts';
import type { Message } from '../../view.ts';
import { PICKER_KEYS as KEYS } from '../picker-keys.ts';
import type { PickerView } from '../picker-view.ts';

const FILTERS = 'Narrow with "a phrase"  agent:codex  project:.  branch:fix  since:3d';

/** The status, which takes more than one line only for a message, and then the keys. */
export function drawFooter(view: PickerView, width: number): string[] {
  return [...drawStatus(statusOf(view), width), drawHints(hintsOf(view), width)];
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

function hintsOf({ menu, rows = [], index, marked, canAdd }: PickerView): (Hint | false)[] {
  const leave: Hint = [KEYS.cancel, canAdd || menu ? 'back' : 'quit'];
  if (menu) return [[KEYS.accept, menu.typed ? 'send' : 'choose'], [{ keys: ['↑↓'] }, 'move'], leave];
  if (rows.length === 0 && marked.length === 0) return [leave];
  const merges = marked.length > 1;
  const { entry, running } = rows[index] ?? {};
  const isRunning = marked.length === 0 && running !== undefined;
  const isOwn = isRunning && running.isOwn;
  const isSession = entry?.kind === 'session';
  const adds = canAdd && !isOwn;
  return [
    [KEYS.accept, isOwn ? 'read' : `${merges ? `merge ${marked.length}` : 'review'} and ${canAdd ? 'add' : 'start'}`],
    isSession && !isOwn && [KEYS.read, 'read'],
    [KEYS.actions, 'more'],
    isRunning && !isOwn && [KEYS.send, 'send'],
    [KEYS.mark, 'mark'],
    isSession && !merges && !isRunning && [KEYS.resume, 'resume'],
    [KEYS.other, 'other agent'],
    adds && [KEYS.tasks, 'tasks alone'],
    adds && [KEYS.reference, 'reference'],
    canAdd && [KEYS.fresh, 'start afresh'],
    [KEYS.wait, 'load and wait'],
    [KEYS.copy, 'copy'],
    [{ keys: ['shift+↑↓'] }, 'preview'],
    leave,
  ];
}
