import type { Span } from '../../search/query/find-run.ts';
import type { Marked } from '../../search/query/highlighter.ts';

export function matchedWords({ text, spans }: Marked): string[] {
  return [...new Set(spans.map((span) => text.slice(...span).toLowerCase()))];
}

/** The first match on the line of a passage where the most different words match, and that line. */
export function bestMatch({ text, spans }: Marked): { line: Span; match: Span } | undefined {
  const candidates = spans.map((match) => {
    const line: Span = [text.lastIndexOf('\n', match[0]) + 1, `${text}\n`.indexOf('\n', match[1])];
    const onLine = spans.filter(([start]) => start >= line[0] && start < line[1]);
    return { line, match, worth: matchedWords({ text, spans: onLine }).length };
  });
  return candidates.sort((one, other) => other.worth - one.worth)[0];
}
