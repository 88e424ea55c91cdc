import { isWithin } from '../../store/confined.ts';
import type { Entry } from '../entry.ts';
import type { Listing } from './catalog.ts';
import type { TermMatch } from './match-term.ts';
import type { Query, Standpoint } from './parse-query.ts';

// Together these are less than the step from a mention to a title, so they only order what matches alike.
const PROJECT_BONUS = 0.3;
const RECENCY_BONUS = 0.3;
/** The age at which half of the bonus is left. */
const HALF_AGE_MS = 7 * 86_400_000;
/** A session can be resumed, and holds more than anything that was written from it. */
const NOTE_SHARE = 0.85;
/** For holding the words of the query just as they were typed, one after the other. */
const VERBATIM = 1.35;

export interface Candidate extends Listing {
  /** Its claim to come first before anything is typed. */
  prior: number;
}

export function candidatesOf(listings: readonly Listing[], { project, now }: Standpoint): Candidate[] {
  const candidates = listings.map(({ id, entry }) => {
    const nearness = isWithin(project, entry.directory) ? PROJECT_BONUS : 0;
    const recency = RECENCY_BONUS / (1 + Math.max(0, now - entry.updatedAt) / HALF_AGE_MS);
    return { id, entry, prior: (1 + nearness + recency) * (entry.kind === 'session' ? 1 : NOTE_SHARE) };
  });
  return candidates.sort((a, b) => b.prior - a.prior);
}

/** Those that match every term and pass every filter, best first. A rare term counts for more than a common one. */
export function rank(
  candidates: readonly Candidate[],
  matches: readonly TermMatch[],
  { filters }: Query,
  verbatim: ReadonlySet<number>,
): Listing[] {
  const terms = matches.map(({ strengths, count }) => ({ strengths, rarity: Math.log(2 + candidates.length / count) }));
  let found = candidates;
  for (const { strengths } of terms) found = found.filter(({ id }) => strengths[id]);
  for (const { admits } of filters) found = found.filter(({ entry }) => admits(entry));
  const scored = found.map(({ id, entry, prior }) => {
    let relevance = terms.length === 0 ? 1 : 0;
    for (const { strengths, rarity } of terms) relevance += (strengths[id] ?? 0) * rarity;
    return { id, entry, score: relevance * prior * (verbatim.has(id) ? VERBATIM : 1) };
  });
  scored.sort((a, b) => b.score - a.score);
  return filters.some(({ name }) => name === 'kind') ? scored : withoutEchoes(scored);
}

/** A handoff or a memory repeats its session. It is listed only if that is not, and then only the best of them. */
function withoutEchoes(ranked: Listing[]): Listing[] {
  const isEcho = ({ kind, sessionId }: Entry): boolean =>
    (kind === 'handoff' || kind === 'memory') && Boolean(sessionId);
  if (!ranked.some(({ entry }) => isEcho(entry))) return ranked;
  const listed = new Set(ranked.map(({ entry }) => (entry.kind === 'session' ? entry.sessionId : undefined)));
  return ranked.filter(({ entry }) => !isEcho(entry) || (!listed.has(entry.sessionId) && listed.add(entry.sessionId)));
}
