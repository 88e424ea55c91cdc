import { statfsSync } from 'node:fs';
import { orUndefined } from './failure.ts';

/** As Linux numbers them: NFS, three kinds of SMB, 9P (a Windows drive under WSL), AFS, Ceph, Lustre and FUSE (sshfs). */
const NETWORK_TYPES = new Set([
  0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997, 0x5346414f, 0x00c36400, 0x0bd00bd0, 0x65735546,
]);

export function isOnNetwork(folder: string): boolean {
  return process.platform === 'linux' && NETWORK_TYPES.has((orUndefined(() => statfsSync(folder).type) ?? 0) >>> 0);
}
