import type { AgentSetup, Finding } from '../agent.ts';
import { isOlder } from '../version.ts';

const TESTED_VERSION = '1.10.0';

export const piSetup: AgentSetup = {
  testedVersion: TESTED_VERSION,
  async examine({ version }): Promise<Finding[]> {
    const tooOld = {
      ...{ subject: 'version', text: `older than ${TESTED_VERSION}, and may lack what our extension uses` },
      ...{ fix: 'Run "pi update".', isOptional: true },
    };
    return [
      ...(isOlder(version, TESTED_VERSION) ? [tooOld] : []),
      { subject: 'route', text: 'in place, by an extension for each launch' },
    ];
  },
};
