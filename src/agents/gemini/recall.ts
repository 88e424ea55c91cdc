import { RECALL_SERVER, type RecallRoute, SERVED_TOOLS } from '../recall-tools.ts';

const PREFIX = `mcp_${RECALL_SERVER}_`;
/** The caller has just written its call, so it is among the few that were written last. */
const LIKELY_CALLERS = 8;

export const geminiRecall: RecallRoute = {
  tools: { recall: PREFIX + SERVED_TOOLS.recall, readTurns: PREFIX + SERVED_TOOLS.readTurns },
  isPossible: () => true,

  // A call does not say whose it is, but Gemini records one before it makes it.
  async callerOf() {
    const [{ sessionsIn }, { lastLineWith }] = await Promise.all([
      import('./transcript/format.ts'),
      import('../../transcript/jsonl/search-backwards.ts'),
    ]);
    for (const { id, location } of (await sessionsIn(process.cwd())).slice(0, LIKELY_CALLERS)) {
      if ((await lastLineWith(location, `"name":"${PREFIX}`))?.includes('"status":"scheduled"')) return [id];
    }
    return [];
  },
};
