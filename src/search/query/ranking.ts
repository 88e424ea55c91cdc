/** Entries in the order of their scores. Only as many are sorted as are asked for: a page, out of thousands. */
export class Ranking {
  /** How many have a score above 0. */
  readonly count: number = 0;
  readonly #scores: Float32Array;
  readonly #ids: readonly number[];

  /** The scores are by id. Of two alike, the one that is earlier in `ids` comes first. */
  constructor(scores: Float32Array, ids: readonly number[]) {
    this.#scores = scores;
    this.#ids = ids;
    for (let id = 0; id < scores.length; id++) if ((scores[id] as number) > 0) this.count++;
  }

  /** The ids of the best. */
  first(wanted: number): number[] {
    const scoreOf = (id: number | undefined): number => this.#scores[id as number] ?? Infinity;
    const bestOf = (ids: number[]): number[] => ids.sort((a, b) => scoreOf(b) - scoreOf(a)).slice(0, wanted);
    const [scores, ids] = [this.#scores, this.#ids];
    let kept: number[] = [];
    for (let place = 0, bar = 0; place < ids.length; place++) {
      const id = ids[place] as number;
      if ((scores[id] as number) <= bar || kept.push(id) <= 2 * wanted) continue;
      kept = bestOf(kept);
      bar = scoreOf(kept.at(-1));
    }
    return bestOf(kept);
  }

  /** How many come before the entry at this place in `ids`, or -1 if it has no score. */
  positionOf(place: number): number {
    const scoreAt = (at: number): number => this.#scores[this.#ids[at] as number] ?? 0;
    const own = scoreAt(place);
    return own > 0 ? this.#ids.filter((_, at) => scoreAt(at) > own || (scoreAt(at) === own && at < place)).length : -1;
  }
}
