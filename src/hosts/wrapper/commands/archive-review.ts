import { readingOf } from '../../../handoff/edits/annotate.ts';
import { Journal } from '../../../handoff/edits/journal.ts';
import { type ArchiveEntry, readSavedHandoff } from '../../../lifecycle/archive.ts';
import { agoOf } from '../../../text/wording.ts';
import { ReviewDocument } from '../../../ui/review/review-document.ts';
import type { SessionContext } from '../live/session-context.ts';
import { addToConversation } from './add-to-conversation.ts';

/** Opens a saved handoff for editing. Accepting it adds it to the running conversation, which loses nothing. */
export async function reviewArchived(context: SessionContext, entry: ArchiveEntry): Promise<void> {
  const { settings, window } = context;
  const { id, handoff, focus, savedAt } = await readSavedHandoff(entry.path);
  const madeAt = new Date(savedAt);
  const reading = readingOf(handoff);
  const document = new ReviewDocument({ reading, journal: Journal.ofSavedHandoff(id), focus, settings, madeAt });
  await window.open({
    document,
    purpose: 'add',
    subtitle: `archived ${agoOf(madeAt.getTime(), Date.now())}`,
    async choose(choice) {
      if (choice.type !== 'accept') return undefined;
      const { revision, continues } = choice;
      const handover = { id: revision.id, text: revision.rendering.text };
      await addToConversation(context, handover, { source: handoff.origin.sessionId, continues });
      return undefined;
    },
  });
}
