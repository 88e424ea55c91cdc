import { appendFileSync } from 'node:fs';
import { redact } from '../secrets/redact.ts';

let path: string | undefined;

/** Until this is called with a file, nothing is logged. */
export function startDebugLog(setting: string): void {
  path = setting === 'off' ? undefined : setting;
}

/** For a bug report, so `facts` are names and numbers: never what was typed, said or shown by the agent. */
export function debug(event: string, facts: object = {}): void {
  if (!path) return;
  const line = JSON.stringify({ at: new Date().toISOString(), event, ...facts }, (_name, value: unknown) =>
    typeof value === 'string' ? redact(value) : value,
  );
  try {
    appendFileSync(path, `${line}\n`, { mode: 0o600 });
  } catch {
    // A log that cannot be written must not become the next bug.
  }
}
