import type { Terminal } from '../../../terminal/terminal.ts';
import type { Keyboard } from '../../../ui/keyboard.ts';
import type { Screen } from '../../../ui/screen.ts';
import { addToConversation } from '../commands/add-to-conversation.ts';
import type { SessionContext } from '../live/session-context.ts';
import { handoffOfItems } from './handoff-of-items.ts';
import { ReaderWindow } from './reader-window.ts';

const OFFER = 'What you added from the reader goes with your next prompt.';

/** The reader of a running session. */
export function wireReader(
  context: SessionContext,
  parts: { terminal: Terminal; keyboard: Keyboard; screen: Screen },
): ReaderWindow {
  const { project, settings, live } = context;
  return new ReaderWindow({
    ...{ ...parts, project, settings },
    ownAddress() {
      const { id, transcript } = live.requireInView().session;
      return { id, path: transcript };
    },
    taker: {
      // Not at once: the reader may lie over the review of a compaction, which would take the turns away again.
      add: (items, outline) =>
        addToConversation(context, {
          ...handoffOfItems(items, outline, { purpose: 'reference' }),
          due: ['prompt'],
          offer: OFFER,
        }),
      pin: (item) => live.requireInView().journal.changeMarks({ set: [item], unset: [] }),
    },
  });
}
