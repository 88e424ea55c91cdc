import { join } from 'node:path';
import envPaths from 'env-paths';

const { config, data, cache } = envPaths('handoff-tui', { suffix: '' });

/** Names a folder in which we keep a folder of our own, in place of the default one. */
export const STATE_VARIABLE = 'CODEX_HANDOVER_STATE_DIR';
export const DEFAULT_STATE_DIRECTORY = join(data, 'state');
const stateParent = process.env[STATE_VARIABLE];

/** `config` is for settings, `data` for the record, `state` for deliveries under way, `cache` for what may go. */
export const directories: Record<'config' | 'data' | 'state' | 'cache', string> = {
  config,
  data,
  state: stateParent ? join(stateParent, 'handoff-tui') : DEFAULT_STATE_DIRECTORY,
  cache,
};
