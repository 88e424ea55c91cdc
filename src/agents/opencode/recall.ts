import { HOOK_VARIABLES } from '../hooks/hook-protocol.ts';
import { RECALL_SERVER, type RecallRoute, SERVED_TOOLS } from '../recall-tools.ts';
import { CALLER_PATH } from './protocol.ts';

export const opencodeRecall: RecallRoute = {
  tools: {
    recall: `${RECALL_SERVER}_${SERVED_TOOLS.recall}`,
    readTurns: `${RECALL_SERVER}_${SERVED_TOOLS.readTurns}`,
  },
  isPossible: () => true,
  // One server has all the sessions of a process, and a call does not say whose it is. Our plugin tells the wrapper.
  async callerOf() {
    const { askSocket } = await import('../../platform/ask-socket.ts');
    const asked = askSocket<{ ids: string[] }>(process.env[HOOK_VARIABLES.socket] ?? '', CALLER_PATH, {});
    return asked.then(
      ({ ids }) => ids,
      () => [],
    );
  },
};
