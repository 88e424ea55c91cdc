import type { SessionRef } from '../../delivery/agent-link.ts';
import { logHookTrouble } from '../../delivery/hook-log.ts';
import { BlankSession } from '../../handoff/tracker.ts';
import { endSession } from '../../memory/end-session.ts';
import { Lessons } from '../../memory/lessons.ts';
import { projectAt } from '../../memory/project.ts';
import { MemoryStore } from '../../memory/store.ts';
import type { Settings } from '../../settings/definitions.ts';
import { Journal } from '../../store/journal.ts';
import { prune } from '../../store/prune.ts';
import { annotate } from '../annotate.ts';
import { readRecordedSession } from '../recorded-session.ts';
import { keepRolling } from '../unreviewed.ts';

/** Writes what a session leaves when it ends: its state in memory and, after a /clear, its rolling handoff. */
export async function settle(
  { session, headless, cleared }: { session: SessionRef; headless: boolean; cleared: boolean },
  settings: Settings,
): Promise<void> {
  const recorded = await readRecordedSession(session.transcript, settings).catch((error: unknown) => {
    // People open an agent and leave it again.
    if (!(error instanceof BlankSession)) throw error;
  });
  if (!recorded) return;
  const { reading, annotations } = recorded;
  const handoff = annotate(reading, annotations);
  if (cleared && reading.status.activity > 0) keepRolling(handoff, settings, 'clear');
  await prune(settings);
  if (settings.memory === 'off') return;
  const store = new MemoryStore(settings);
  await endSession(store, { handoff, status: reading.status, headless }, logHookTrouble);
  const [conversation = session.transcript] = Journal.ofSession(session.id).earlier;
  if (!headless) new Lessons(store, projectAt(session.directory)).notice(handoff, conversation);
}
