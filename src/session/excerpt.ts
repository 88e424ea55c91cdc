import { redact } from '../text/redact.ts';
import { shortenMiddle } from '../text/shorten.ts';

/** How much of each kind of text an event keeps. A session's events stay in memory, so these bound it. */
export const EXCERPT = { message: 20_000, reply: 6000, plan: 8000, command: 1000, output: 1500, label: 400 } as const;

/** Past any private key, so that redaction sees whole whatever the excerpt holds a part of. */
const REDACTION_MARGIN = 8000;

export function excerpt(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const kept = shortenMiddle(redact(shortenMiddle(text, limit + 4 * REDACTION_MARGIN)), limit);
  // V8 keeps a whole string alive for the sake of a slice of it; a copy lets it go.
  return structuredClone(kept);
}
