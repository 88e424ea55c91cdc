import type { Terminal } from '../../terminal/terminal.ts';
import { addToConversation } from '../flows/add-to-conversation.ts';
import type { Keyboard } from '../keyboard.ts';
import { message, problem } from '../messages.ts';
import type { Screen } from '../screen.ts';
import type { SessionContext } from '../session-context.ts';
import { indexInBackground } from './background-indexing.ts';
import { PickerWindow } from './picker-window.ts';

/** The picker of a running session. */
export function wirePicker(
  context: SessionContext,
  parts: { terminal: Terminal; keyboard: Keyboard; screen: Screen },
): PickerWindow {
  const { project, settings, window, live, messages, agentName } = context;
  indexInBackground({ project, settings });
  return new PickerWindow({
    ...{ ...parts, project, settings, window },
    ownId: () => live.conversation?.session.id,
    add: ({ id, rendering, handoff }, continues) =>
      addToConversation(context, { id, text: rendering.text }, { source: handoff.origin.sessionId, continues }),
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
