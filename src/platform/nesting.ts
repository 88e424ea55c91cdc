/** Far deeper than any real JSON, and far from the depth at which walking it would overflow the stack. */
export const DEEPEST_JSON = 500;

export function isNestedTooDeeply(value: unknown, levelsLeft = DEEPEST_JSON): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levelsLeft === 0 || Object.values(value).some((inner) => isNestedTooDeeply(inner, levelsLeft - 1));
}
