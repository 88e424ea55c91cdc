import { search } from './search.ts';

export async function sessions(words: readonly string[]): Promise<number> {
  await search(words, { limit: '20' });
  return 0;
}
