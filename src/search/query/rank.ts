import { isWithin } from '../../store/confined.ts';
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
/** A score and a place are packed into one number, since numbers are sorted ten times as fast as objects. */
const PLACES = 2 ** 26;
const SCORE_STEPS = 2 ** 16;

export interface Candidate extends Listing {
  /** Its claim to come first before anything is typed. */
  prior: number;
  /** For a handoff or a memory, the session that it repeats. */
  echoes?: string;
}

export function candidatesOf(listings: readonly Listing[], { project, now }: Standpoint): Candidate[] {
  return listings.map(({ id, facts }) => {
    const { kind, directory, updatedAt, sessionId } = facts;
    const nearness = isWithin(project, directory) ? PROJECT_BONUS : 0;
    const recency = RECENCY_BONUS / (1 + Math.max(0, now - updatedAt) / HALF_AGE_MS);
    const prior = (1 + nearness + recency) * (kind === 'session' ? 1 : NOTE_SHARE);
    return { id, facts, prior, echoes: kind === 'handoff' || kind === 'memory' ? sessionId : undefined };
  });
}

/** Those that match every term and pass every filter, best first. Of two that score alike, the earlier stays first. */
export function rank(
  candidates: readonly Candidate[],
  matches: readonly TermMatch[],
  { filters }: Query,
  verbatim: ReadonlySet<number>,
): Candidate[] {
  const terms = matches.map(({ strengths, count }) => ({ strengths, rarity: Math.log(2 + candidates.length / count) }));
  const keys = new Float64Array(candidates.length);
  let count = 0;
  candidates.forEach(({ id, facts, prior }, place) => {
    const relevance = relevanceOf(id, terms);
    if (relevance === 0 || !filters.every(({ admits }) => admits(facts))) return;
    const score = relevance * prior * (verbatim.has(id) ? VERBATIM : 1);
    keys[count++] = Math.round(score * SCORE_STEPS) * PLACES + (PLACES - 1 - place);
  });
  const ranked: Candidate[] = [];
  for (const key of keys.subarray(0, count).sort().reverse()) {
    ranked.push(candidates[PLACES - 1 - (key - Math.floor(key / PLACES) * PLACES)] as Candidate);
  }
  return filters.some(({ name }) => name === 'kind') ? ranked : withoutEchoes(ranked);
}

/** 0 unless every term matches. A rare term counts for more than a common one. */
function relevanceOf(id: number, terms: readonly { strengths: Float32Array; rarity: number }[]): number {
  let relevance = terms.length === 0 ? 1 : 0;
  for (const { strengths, rarity } of terms) {
    if (!strengths[id]) return 0;
    relevance += strengths[id] * rarity;
  }
  return relevance;
}

/** An echo is listed only if its session is not, and then only the best of them. */
function withoutEchoes(ranked: Candidate[]): Candidate[] {
  if (!ranked.some(({ echoes }) => echoes)) return ranked;
  const listed = new Set(ranked.map(({ facts }) => (facts.kind === 'session' ? facts.sessionId : undefined)));
  return ranked.filter(({ echoes }) => !echoes || (!listed.has(echoes) && listed.add(echoes)));
}
