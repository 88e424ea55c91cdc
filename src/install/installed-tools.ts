import type { Agent } from '../agents/agent.ts';
import type { RecallTools } from '../agents/recall-tools.ts';
import { orUndefined } from '../platform/failure.ts';
import type { Settings } from '../settings/definitions.ts';
import { UserFile } from '../store/user-file.ts';

/** The tools that a plain agent has, if it has them. */
export async function installedRecallTools(agent: Agent, settings: Settings): Promise<RecallTools | undefined> {
  const { server } = (await agent.loadSetup()).hooks ?? {};
  if (!server || settings.recall === 'off') return undefined;
  const installed = orUndefined(() => server.read(new UserFile(server.file).text ?? ''));
  return installed && JSON.stringify(installed).includes('handoff-tui-recall.sh') ? agent.recall?.tools : undefined;
}
