import { agentCalled } from '../agents/registry.ts';
import { loadSettings } from '../agents/settings.ts';
import { Failure } from '../platform/failure.ts';
import { serveRecall } from '../search/recall/server.ts';
import type { RecallOptions } from './recall.ts';

export async function recallServer(words: readonly string[], { session, agent }: RecallOptions): Promise<void> {
  if (words.length > 0) throw new Failure('--mcp takes no query: its client sends them.', { exitCode: 2 });
  const { settings } = loadSettings();
  // An id that is wrong is told to whoever set the server up, and not to the model.
  if (session !== undefined) await (await import('../search/reading/locate.ts')).locate({ id: session });
  const route = agent === undefined ? undefined : agentCalled(agent).recall;
  await serveRecall({
    settings,
    callerOf: async (meta) => (session === undefined ? (route?.callerOf(meta) ?? []) : [session]),
  });
}
