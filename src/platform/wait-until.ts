import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 25;

/** For what can only be observed, such as another program's screen. False if the signal aborts first. */
export async function waitUntil(condition: () => boolean | Promise<boolean>, signal: AbortSignal): Promise<boolean> {
  while (!signal.aborted) {
    if (await condition()) return true;
    await sleep(POLL_MS);
  }
  return false;
}
