import { redact } from '../secrets/redact.ts';
import { listLessonsFiles } from './memory-files.ts';
import { reviseLedgers, reviseLessonsFiles, reviseMemos } from './revise.ts';
import type { MemoryStore, Report } from './store.ts';
import { exclusively } from './writing.ts';

/** Rewrites the store and the lessons on offer under today's rules, and says how many files changed. */
export function redactMemory(store: MemoryStore, report: Report): Promise<number> {
  return exclusively(store, async () => {
    const memos = await reviseMemos(store, ({ body }) => redact(body), report);
    const lessons = reviseLessonsFiles(listLessonsFiles(store), (text) => redact(text), report);
    // Reading a ledger redacts it.
    const ledgers = reviseLedgers(() => {}, report);
    return memos.length + lessons.length + ledgers.length;
  });
}
