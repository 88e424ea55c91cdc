import type { EventBody } from './events.ts';

/** What a subagent said at its end, if it said anything. */
export function reportOf(from: string, text: string): EventBody[] {
  return text.trim() ? [{ type: 'report', from, text: text.trim() }] : [];
}
