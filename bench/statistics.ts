export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

export const median = (values: number[]): number => quantile(values, 0.5);
export const rounded = (value: number): number => Number(value.toPrecision(3));

/** Each takes its turn in every round, forwards and then backwards, so that other load falls on all alike. */
export function* inTurns<Each>(contenders: Each[], rounds: number): Generator<Each> {
  for (let round = 0; round < rounds; round++) yield* round % 2 ? contenders.toReversed() : contenders;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
