import { snapshotOf } from '../../../handoff/edits/annotations.ts';
import { Journal } from '../../../handoff/edits/journal.ts';
import { type ArchiveEntry, readSavedHandoff } from '../../../lifecycle/archive.ts';
import { agoOf } from '../../../text/wording.ts';
import { deliveryOf, ReviewDocument } from '../../../ui/review/review-document.ts';
import type { SessionContext } from '../live/session-context.ts';
import { addToConversation } from './add-to-conversation.ts';

/** Opens a saved handoff for editing. Accepting it adds it to the running conversation, which loses nothing. */
export async function reviewArchived(context: SessionContext, entry: ArchiveEntry): Promise<void> {
  const { settings, window, tools } = context;
  const { id, handoff, focus, savedAt } = await readSavedHandoff(entry.path);
  const madeAt = new Date(savedAt);
  const snapshot = snapshotOf(handoff);
  const document = new ReviewDocument({
    snapshot,
    journal: Journal.ofSavedHandoff(id),
    focus,
    settings,
    madeAt,
    tools,
    isForAnother: true,
  });
  await window.open({
    document,
    purpose: 'add',
    subtitle: `archived ${agoOf(madeAt.getTime(), Date.now())}`,
    async choose(choice) {
      if (choice.type !== 'accept') return undefined;
      await addToConversation(context, deliveryOf(choice.revision, 'addition', choice.continues));
      return undefined;
    },
  });
}
