import type { Catalog, Relative } from './catalog.ts';
import type { TermMatch } from './match-term.ts';
import type { Filter, Standpoint } from './parse-query.ts';
import { inOrderOf } from './ranking.ts';

// Together these are less than the step from a mention to a title, so they only order what matches alike.
const PROJECT_BONUS = 0.3;
const RECENCY_BONUS = 0.3;
/** The age at which half of the bonus is left. */
const HALF_AGE_MS = 7 * 86_400_000;
/** A session can be resumed, and holds more than anything that was written from it. */
const NOTE_SHARE = 0.85;
/** For holding the words just as they were typed, one after the other: enough for a mention to pass any title. */
const VERBATIM = 8;

export interface Demands {
  /** One for each term. */
  matches: readonly TermMatch[];
  filters: readonly Filter[];
  /** The ids of those that hold the terms one after the other. */
  verbatim: readonly number[];
  /** The ids of those to leave out. */
  omitted: readonly number[];
}

/** Puts the entries of a catalog in order, query after query. */
export class Ranker {
  readonly #catalog: Catalog;
  /** Each entry's claim to come first before anything is typed, by its id. 0 if it is never listed. */
  readonly #priors: Float32Array;
  readonly #relatives: readonly Relative[];
  /** How many can be listed. */
  readonly total: number;

  constructor(catalog: Catalog, { project, now }: Standpoint) {
    const [ids, resumed] = [catalog.column('id'), catalog.resumed()];
    const priors = byRecency(catalog, now);
    this.#relatives = catalog.notesAndSources();
    for (const id of catalog.within(project)) (priors[id] as number) += PROJECT_BONUS;
    for (const { id, kind } of this.#relatives) if (kind !== 'session') (priors[id] as number) *= NOTE_SHARE;
    for (const id of resumed) priors[id] = 0;
    this.#catalog = catalog;
    this.#priors = priors;
    this.total = ids.length - resumed.size;
  }

  /** The ids of those that match every term and pass every filter. Of two alike, the newer is first. */
  rank({ matches, filters, verbatim, omitted }: Demands): number[] {
    const ids = this.#catalog.column('id');
    const relevance = matches.length > 0 ? relevanceOf(matches, verbatim, this.total) : undefined;
    const scores = this.#priors.map((prior, id) => prior * (relevance?.[id] ?? 1));
    for (const id of omitted) scores[id] = 0;
    for (const { admits } of filters) {
      for (const [place, id] of ids.entries()) if (scores[id] && !admits(this.#catalog, place)) scores[id] = 0;
    }
    if (!filters.some(({ name }) => name === 'kind')) silenceEchoes(scores, this.#relatives);
    return inOrderOf(scores, ids);
  }
}

function byRecency(catalog: Catalog, now: number): Float32Array {
  const [ids, times] = [catalog.column('id'), catalog.column('updatedAt')];
  const priors = new Float32Array(catalog.idLimit);
  for (let place = 0; place < ids.length; place++) {
    const age = Math.max(0, now - (times[place] as number));
    priors[ids[place] as number] = 1 + RECENCY_BONUS / (1 + age / HALF_AGE_MS);
  }
  return priors;
}

/** A handoff or a memory echoes its session. It is listed only if the session is not, and then only the best. */
function silenceEchoes(scores: Float32Array, relatives: readonly Relative[]): void {
  const matching = relatives.filter(({ id, sessionId }) => scores[id] && sessionId !== '');
  const heard = new Set(matching.filter(({ kind }) => kind === 'session').map(({ sessionId }) => sessionId));
  const echoes = matching.filter(({ kind }) => kind === 'handoff' || kind === 'memory');
  for (const { id, sessionId } of echoes.sort((a, b) => (scores[b.id] as number) - (scores[a.id] as number))) {
    if (heard.has(sessionId)) scores[id] = 0;
    heard.add(sessionId);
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
