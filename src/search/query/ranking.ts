/** The ids that have a score above 0, the best first. Of two alike, the one that is earlier in `ids` comes first. */
export function inOrderOf(scores: Float32Array, ids: readonly number[]): number[] {
  const scoreOf = (id: number): number => scores[id] ?? 0;
  return ids.filter((id) => scoreOf(id) > 0).sort((a, b) => scoreOf(b) - scoreOf(a));
}
