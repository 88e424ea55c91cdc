import { hostname } from 'node:os';

const LONGEST = 80;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;
// Letters of any script pass. Naming what cannot is far quicker to compile than the Unicode classes.
const UNFIT = /[^\w .\-\u00c0-\u1fff\u3040-\ud7ff\uf900-\ufdcf]|^[ .-]|[ .]$/;

/** An agent id is used as a file name, on every system that the store may be synced to. */
export function parseAgentId(text: string): string | undefined {
  return text === '' || text.length > LONGEST || UNFIT.test(text) || WINDOWS_DEVICE.test(text) ? undefined : text;
}

export function defaultAgentId(): string {
  return parseAgentId(hostname().split('.')[0] ?? '') ?? 'agent';
}
