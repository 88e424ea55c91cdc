import { readFileSync } from 'node:fs';
import type { Agent } from '../agents/agent.ts';
import { INSTALLED_SERVER_NAME, type RecallTools } from '../agents/recall-tools.ts';
import { orUndefined } from '../platform/failure.ts';
import type { Settings } from '../settings/definitions.ts';

/** The tools that a plain agent has, if it has them. A hook asks this, so the file is not parsed. */
export async function installedRecallTools(agent: Agent, settings: Settings): Promise<RecallTools | undefined> {
  if (settings.recall === 'off' || !agent.recall?.isPossible()) return undefined;
  const { server } = (await agent.loadSetup()).hooks ?? {};
  const isInstalled = server && orUndefined(() => readFileSync(server.file).includes(INSTALLED_SERVER_NAME));
  return isInstalled ? agent.recall.tools : undefined;
}
