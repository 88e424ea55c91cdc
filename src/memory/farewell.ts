const FAREWELL = /^\s*(?:bye|done|handoff|收工|結束)[\s.!。！]*$/i;

/** Whether a whole message is one of the words that end a session. */
export function isFarewell(message: string): boolean {
  return FAREWELL.test(message);
}
