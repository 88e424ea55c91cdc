import type { Happening } from './events.ts';
import { EXCERPT, excerpt } from './excerpt.ts';

/** What a subagent said at its end, if it said anything. */
export function reportOf(from: string, text: string): Happening[] {
  return text.trim() ? [{ type: 'report', from, text: excerpt(text.trim(), EXCERPT.report) }] : [];
}
