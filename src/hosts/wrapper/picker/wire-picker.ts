import { takeOpening } from '../../../lifecycle/openings.ts';
import { indexInBackground } from '../../../search/process/background-indexing.ts';
import type { Terminal } from '../../../terminal/terminal.ts';
import type { Keyboard } from '../../../ui/keyboard.ts';
import { message, problem } from '../../../ui/messages.ts';
import { deliveryOf } from '../../../ui/review/review-document.ts';
import type { Screen } from '../../../ui/screen.ts';
import { addToConversation } from '../commands/add-to-conversation.ts';
import { sendTasks } from '../commands/delegation.ts';
import type { SessionContext } from '../live/session-context.ts';
import { PickerWindow } from './picker-window.ts';
import type { ReaderWindow } from './reader-window.ts';

/** The picker of a running session. */
export function wirePicker(
  context: SessionContext,
  parts: { terminal: Terminal; keyboard: Keyboard; screen: Screen; reader: ReaderWindow },
): PickerWindow {
  const { project, settings, window, live, messages, agentName } = context;
  const indexNow = indexInBackground({ project, settings });
  let lastReceived: string | undefined;
  // A handoff tells the agent to search for what it left out, and from a sandbox the agent cannot update the index.
  live.on('change', () => {
    const received = live.overview?.session?.status.received.at(-1)?.id ?? lastReceived;
    if (received !== lastReceived) indexNow();
    lastReceived = received;
  });
  // Another launch's picker may have started this one.
  const opening = takeOpening();
  if (opening) void addToConversation(context, { ...opening, due: ['prompt'] });
  return new PickerWindow({
    ...{ ...parts, project, settings, window },
    own: {
      tools: context.tools,
      conversation: () => live.conversation,
      handoff: () => live.annotated(),
      add: (revision, continues) => addToConversation(context, deliveryOf(revision, 'addition', continues)),
    },
    sendTasks: (sending) => sendTasks(context, sending),
    onClose(started) {
      const back = `Back in ${agentName}, as you left it.`;
      started
        ?.then(
          (code) =>
            code === 0 ? message('plain', back) : message('warning', `The other agent exited with ${code}. ${back}`),
          problem,
        )
        .then((said) => messages.say(said));
    },
  });
}
