import { rmSync } from 'node:fs';
import { Journal } from '../../handoff/edits/journal.ts';
import { ARCHIVE_FOLDER, readSavedHandoff } from '../../lifecycle/archive.ts';
import { isRollingHandoff, removeLatestHandoff } from '../../lifecycle/rolling-handoff.ts';
import { isWithin } from '../../platform/confined.ts';
import type { Identity } from '../entry.ts';

/** Deletes a session's journal and the handoffs that we saved of it. Bundles, memories and other tools' files stay. */
export async function removeHandoffsOf(sessionId: string, entries: readonly Identity[], root: string): Promise<void> {
  Journal.ofSession(sessionId).remove();
  await removeLatestHandoff(root, sessionId);
  for (const { id: path } of entries.filter((entry) => entry.kind === 'handoff' && entry.sessionId === sessionId)) {
    const saved = isWithin(ARCHIVE_FOLDER, path) ? await readSavedHandoff(path).catch(() => undefined) : undefined;
    if (saved) Journal.ofSavedHandoff(saved.id).remove();
    if (saved || (await isRollingHandoff(path))) rmSync(path, { force: true });
  }
}
