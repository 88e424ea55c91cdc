import { isWithin } from '../../store/confined.ts';
import type { Catalog } from './catalog.ts';
import type { TermMatch } from './match-term.ts';
import type { Filter, Standpoint } from './parse-query.ts';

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

export interface Demands {
  /** One for each term. */
  matches: readonly TermMatch[];
  filters: readonly Filter[];
  /** The ids of those that hold the terms one after the other. */
  verbatim: readonly number[];
  /** The places of those to leave out. */
  omitted: readonly number[];
}

/** Puts the entries of a catalog in order, query after query. */
export class Ranker {
  readonly #catalog: Catalog;
  /** Each entry's claim to come first before anything is typed, by its place. 0 if it is never listed. */
  readonly #priors: Float32Array;
  /** How many can be listed. */
  readonly total: number;

  constructor(catalog: Catalog, { project, now }: Standpoint) {
    const resumed = catalog.resumed();
    const [ids, times] = [catalog.column('id'), catalog.column('updatedAt')];
    const [kinds, directories] = [catalog.column('kind'), catalog.column('directory')];
    this.#catalog = catalog;
    this.total = ids.length - resumed.size;
    this.#priors = new Float32Array(ids.length).map((_, place) => {
      if (resumed.has(ids[place] as number)) return 0;
      const nearness = isWithin(project, directories[place] as string) ? PROJECT_BONUS : 0;
      const recency = RECENCY_BONUS / (1 + Math.max(0, now - (times[place] as number)) / HALF_AGE_MS);
      return (1 + nearness + recency) * (kinds[place] === 'session' ? 1 : NOTE_SHARE);
    });
  }

  /** The places of those that match every term and pass every filter, best first. Of two alike, the newer is first. */
  rank({ matches, filters, verbatim, omitted }: Demands): number[] {
    const ids = this.#catalog.column('id');
    const scores = this.#priors.slice();
    for (const place of omitted) scores[place] = 0;
    if (matches.length > 0) scale(scores, ids, relevanceOf(matches, verbatim, this.total));
    for (const { admits } of filters) {
      for (let place = 0; place < scores.length; place++) {
        if (scores[place] && !admits(this.#catalog, place)) scores[place] = 0;
      }
    }
    const ranked = bestFirst(scores);
    return filters.some(({ name }) => name === 'kind') ? ranked : this.#withoutEchoes(ranked);
  }

  /** A handoff or a memory echoes its session. It is listed only if the session is not, and then only the best. */
  #withoutEchoes(ranked: number[]): number[] {
    const kinds = this.#catalog.column('kind');
    if (!kinds.includes('handoff') && !kinds.includes('memory')) return ranked;
    const sessionIds = this.#catalog.column('sessionId');
    const echoOf = (place: number): string | undefined =>
      kinds[place] === 'handoff' || kinds[place] === 'memory' ? sessionIds[place] : undefined;
    const unheard = new Set(ranked.filter(echoOf).map(echoOf));
    for (const place of ranked) if (kinds[place] === 'session') unheard.delete(sessionIds[place]);
    return ranked.filter((place) => !echoOf(place) || unheard.delete(echoOf(place)));
  }
}

/** By id, and 0 unless every term matches. A rare term counts for more than a common one. */
function relevanceOf(matches: readonly TermMatch[], verbatim: readonly number[], total: number): Float32Array {
  const relevance = new Float32Array(matches[0]?.strengths.length ?? 0);
  for (const [index, { strengths, count }] of matches.entries()) {
    const rarity = Math.log(2 + total / count);
    for (let id = 0; id < relevance.length; id++) {
      const before = relevance[id] as number;
      const strength = strengths[id] as number;
      relevance[id] = strength > 0 && (before > 0 || index === 0) ? before + strength * rarity : 0;
    }
  }
  for (const id of verbatim) (relevance[id] as number) *= VERBATIM;
  return relevance;
}

function scale(scores: Float32Array, ids: readonly number[], factorsById: Float32Array): void {
  for (let place = 0; place < scores.length; place++)
    (scores[place] as number) *= factorsById[ids[place] as number] as number;
}

/** The places of the scores above 0. */
function bestFirst(scores: Float32Array): number[] {
  const keys = new Float64Array(scores.length);
  let count = 0;
  for (let place = 0; place < scores.length; place++) {
    const score = scores[place] as number;
    if (score > 0) keys[count++] = place - Math.round(score * SCORE_STEPS) * PLACES;
  }
  keys.subarray(0, count).sort();
  const places: number[] = [];
  // The place is in the low bits.
  for (let index = 0; index < count; index++) places.push((keys[index] as number) & (PLACES - 1));
  return places;
}
