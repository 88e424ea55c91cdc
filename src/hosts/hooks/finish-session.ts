import type { SessionRef } from '../../agents/agent-event.ts';
import { AGENTS } from '../../agents/registry.ts';
import { projectAt } from '../../git/project.ts';
import { annotate } from '../../handoff/edits/annotations.ts';
import { Journal } from '../../handoff/edits/journal.ts';
import { BlankSession } from '../../handoff/tracker.ts';
import { keepRolling } from '../../lifecycle/compose.ts';
import { prune } from '../../lifecycle/prune.ts';
import { type EndedSession, endSession } from '../../memory/end-session.ts';
import { Lessons } from '../../memory/lessons.ts';
import { MemoryStore } from '../../memory/store.ts';
import { readRecordedSession } from '../../search/recorded-session.ts';
import { readSession } from '../../search/sources/read-session.ts';
import type { Settings } from '../../settings/definitions.ts';
import { logHookTrouble } from '../../store/hook-log.ts';

/** A session's start may be waiting, and this much takes about a second. */
const LARGEST_DIGESTED = 32 * 2 ** 20;

/** Writes what a session leaves when it ends: its digest, its state in memory and, after a /clear, its rolling handoff. */
export async function finishSession(
  { session, headless, cleared }: { session: SessionRef; headless: boolean; cleared: boolean },
  settings: Settings,
): Promise<void> {
  const recorded = await readRecordedSession(session.transcript, settings).catch((error: unknown) => {
    // People open an agent and leave it again.
    if (!(error instanceof BlankSession)) throw error;
  });
  if (!recorded) return;
  const { snapshot, annotations } = recorded;
  const handoff = annotate(snapshot, annotations);
  if (cleared && snapshot.status.activity > 0) keepRolling(handoff, settings, 'clear');
  await prune(settings);
  if (settings.memory === 'on') await remember(session, { handoff, status: snapshot.status, headless }, settings);
  await keepDigest(session, handoff.origin.agent, settings);
}

async function remember(session: SessionRef, ended: EndedSession, settings: Settings): Promise<void> {
  const store = new MemoryStore(settings);
  await endSession(store, ended, logHookTrouble);
  const conversation = Journal.ofSession(session.id).firstTranscript ?? session.transcript;
  if (!ended.headless) new Lessons(store, projectAt(session.directory)).notice(ended.handoff, conversation);
}

/** Without the wrapper nothing indexes by itself, and the agent will one day delete the transcript. */
async function keepDigest(
  { id, transcript: location }: SessionRef,
  agentName: string,
  options: Settings,
): Promise<void> {
  const agent = AGENTS.find(({ name }) => name === agentName);
  const { size = 0, modifiedAt = 0 } = (await agent?.loadSource())?.measure(location) ?? {};
  if (agent && size <= LARGEST_DIGESTED)
    await readSession({ agent: agent.id, file: { id, location, modifiedAt }, options });
}
