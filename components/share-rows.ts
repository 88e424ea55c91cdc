/** Deals rows out one at a time, so that a long list cannot crowd out a short one. */
export function shareRows(wanted: readonly number[], available: number): number[] {
  const given = wanted.map(() => 0);
  let left = available;
  for (let round = 0; left > 0 && round < Math.max(...wanted); round++) {
    wanted.forEach((rows, index) => {
      if (left === 0 || rows <= round) return;
      given[index] = round + 1;
      left--;
    });
  }
  return given;
}
