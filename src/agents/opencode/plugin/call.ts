import { askSocket } from '../../../platform/ask-socket.ts';
import { HOOK_VARIABLES } from '../../hooks/hook-protocol.ts';
import { type Calls, PLUGIN_PATH } from '../protocol.ts';

/** Nothing if the wrapper cannot be reached or will not answer. OpenCode then goes on as it would without us. */
export async function call<Name extends keyof Calls>(
  name: Name,
  request: Calls[Name]['request'],
): Promise<Calls[Name]['reply'] | undefined> {
  const socket = process.env[HOOK_VARIABLES.socket];
  if (!socket) return undefined;
  const body = { ...request, pid: process.pid };
  return askSocket<Calls[Name]['reply']>(socket, `${PLUGIN_PATH}/${name}`, body).catch(() => undefined);
}
