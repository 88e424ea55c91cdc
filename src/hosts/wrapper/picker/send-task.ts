import { newItem } from '../../../handoff/edits/marking.ts';
import type { Item } from '../../../handoff/model.ts';
import { type LaunchRecord, nameOf } from '../../../lifecycle/launches.ts';
import { asDelegated } from '../../../lifecycle/sent-tasks.ts';
import { oneLine, plainText } from '../../../text/plain-text.ts';
import { message } from '../../../ui/messages.ts';
import { type Action, Menu } from '../../../ui/picker/menu.ts';
import type { ActionParts } from './action-parts.ts';
import { originOf } from './handoff-of-items.ts';

/** Asks which task is to go to a running session: one that is open here, or one that the user types. */
export async function tasksToSend({ own, project, sendTasks }: ActionParts, to: LaunchRecord): Promise<Menu> {
  const conversation = own?.conversation();
  const handoff =
    own && conversation
      ? await own.handoff()
      : { origin: originOf({ sessionId: 'none', agent: 'the picker', directory: project }), items: [] };
  const receiver = nameOf(to);
  const sending = (task: Item): Action => ({
    label: oneLine(task.text),
    async run() {
      await sendTasks({ handoff, tasks: [task], to });
      conversation?.journal.changeMarks({ set: asDelegated([task], receiver), unset: [] });
      return message('good', `Sent to ${receiver}.${own ? ' The pane shows what becomes of it.' : ''}`);
    },
  });
  const open = handoff.items.filter(({ section, dropped, done }) => section === 'A' && !dropped && !done);
  const title = `Type a task for ${receiver}${open.length > 0 ? ', or choose one of yours' : ''}.`;
  return new Menu(plainText(title), open.map(sending), (text) => sending(newItem('A', text)));
}
