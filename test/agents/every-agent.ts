import { AGENTS } from '../../src/agents/registry.ts';
import { CAN_RUN } from '../rig/agents/pi.ts';

/** Those of the registry that this machine can run. */
export const EVERY_AGENT = AGENTS.filter(({ id }) => id !== 'pi' || CAN_RUN);
