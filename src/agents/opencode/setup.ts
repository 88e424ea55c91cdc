import { existsSync } from 'node:fs';
import { messageOf } from '../../platform/failure.ts';
import type { AgentSetup, Finding } from '../agent.ts';
import { isOlder } from '../version.ts';
import { obstacleIn } from './hosted.ts';
import { inDatabase } from './store/database.ts';
import { databasesIn, dataFolder } from './store/places.ts';

const TESTED_VERSION = '1.19.5';

function examineRoute(version: string | undefined): Finding {
  const subject = 'route';
  const obstacle = obstacleIn([], process.env);
  if (obstacle) return { subject, text: `none: ${obstacle}`, fix: 'Unset that variable.', isOptional: true };
  if (!isOlder(version, TESTED_VERSION)) return { subject, text: 'in place' };
  const text = `in place if it allows, which has not been tested before ${TESTED_VERSION}`;
  return { subject, text, fix: 'Run "opencode upgrade".', isOptional: true };
}

function examineDatabase(path: string): Finding {
  const subject = 'sessions';
  try {
    const sql = 'SELECT count(*) AS count FROM session WHERE parent_id IS NULL';
    const [row] = inDatabase(path, (query) => query<{ count: number }>(sql));
    return { subject, text: `${row?.count} in ${path}` };
  } catch (error) {
    const fix = "Check the file's owner and mode. If OpenCode reads it, upgrade handoff-tui.";
    return { subject, text: `${path} cannot be read: ${messageOf(error)}`, fix };
  }
}

export const opencodeSetup: AgentSetup = {
  testedVersion: TESTED_VERSION,

  async examine({ version }): Promise<Finding[]> {
    const databases = databasesIn(process.env).filter(existsSync).map(examineDatabase);
    const none = { subject: 'sessions', text: `none yet in ${dataFolder(process.env)}` };
    return [examineRoute(version), ...(databases.length > 0 ? databases : [none])];
  },
};
