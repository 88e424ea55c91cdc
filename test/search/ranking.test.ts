import fc from 'fast-check';
import { expect, it } from 'vitest';
import { inOrderOf } from '../../src/search/query/ranking.ts';

it('gives the same order as a stable sort of every score', () => {
  const cases = fc.array(fc.nat(5), { maxLength: 60, size: 'max' }).chain((scores) => {
    const ids = fc.shuffledSubarray([...scores.keys()], { minLength: scores.length });
    return fc.tuple(fc.constant(scores), ids, fc.nat(20));
  });
  const property = fc.property(cases, ([scores, ids, wanted]) => {
    const sorted = ids.filter((id) => scores[id] > 0).sort((a, b) => scores[b] - scores[a]);
    const ranking = inOrderOf(Float32Array.from(scores), ids);
    expect(ranking.length).toBe(sorted.length);
    expect(ranking.slice(0, wanted)).toEqual(sorted.slice(0, wanted));
    expect(ids.map((id) => ranking.indexOf(id))).toEqual(ids.map((id) => sorted.indexOf(id)));
  });
  fc.assert(property, { seed: 1 });
});
