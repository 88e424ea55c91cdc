import { armDelivery, claimDelivery, withdrawDelivery } from '../delivery/ledger.ts';
import { CONTINUE_PROMPT } from '../handoff/continue-prompt.ts';
import { type ArchiveEntry, readSavedHandoff } from '../store/archive.ts';
import { Journal } from '../store/journal.ts';
import { ageOf } from '../text/wording.ts';
import { message } from './messages.ts';
import type { Choice } from './review/review-dialog.ts';
import { ReviewDocument } from './review/review-document.ts';
import type { SessionContext } from './session-context.ts';

/** Opens a saved handoff for editing. Accepting it adds it to the running conversation, which loses nothing. */
export async function reviewArchived(context: SessionContext, entry: ArchiveEntry): Promise<void> {
  const { settings, window } = context;
  const { id, handoff, focus, savedAt } = await readSavedHandoff(entry.path);
  const madeAt = new Date(savedAt);
  const reading = { handoff, status: { activity: 0, received: [], notices: [] } };
  const document = new ReviewDocument({ reading, journal: Journal.ofSavedHandoff(id), focus, settings, madeAt });
  const age = ageOf(madeAt.getTime(), Date.now());
  await window.open({
    document,
    purpose: 'add',
    subtitle: age === 'now' ? 'archived just now' : `archived ${age} ago`,
    budget: settings.budget,
    async choose(choice) {
      if (choice.type === 'accept') await add(context, choice);
      return undefined;
    },
  });
}

async function add(
  { link, receipts, messages, agentName }: SessionContext,
  { revision, continues }: Extract<Choice, { type: 'accept' }>,
): Promise<void> {
  const { id, handoff, rendering } = revision;
  const { text } = rendering;
  armDelivery({ id, owner: process.pid, source: handoff.origin.sessionId, purpose: 'add', characters: text.length });
  const how = await link.attach(text).catch((error: unknown) => {
    withdrawDelivery(id);
    throw error;
  });
  claimDelivery(id);
  receipts.expect({ id, text }, 'whenever');
  if (how === 'pasted') {
    messages.say(message('plain', `The handoff is pasted into ${agentName}. Press Enter there to send it.`));
    return;
  }
  messages.say(message('plain', 'armed: goes with your next prompt'));
  if (continues) void link.send({ prompt: CONTINUE_PROMPT }, new AbortController().signal);
}
