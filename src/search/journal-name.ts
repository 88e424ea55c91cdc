import { Journal } from '../handoff/edits/journal.ts';

/** Says which journal keeps a handoff's edits, in a form that can pass between processes. */
export type JournalName = { session: string } | { handoff: string };

export function journalCalled(name: JournalName): Journal {
  return 'session' in name ? Journal.ofSession(name.session) : Journal.ofSavedHandoff(name.handoff);
}
