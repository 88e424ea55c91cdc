import { loadSettings } from '../agents/settings.ts';
import { startSearchProcess } from '../search/process/search-process.ts';
import { oneLine, plainText } from '../text/plain-text.ts';
import { complain, hasTerminal } from './output.ts';

/** With no terminal to pick in, it prints the list. */
export async function sessions(words: readonly string[]): Promise<number> {
  if (!hasTerminal()) {
    await (await import('./search.ts')).search(words, { limit: '20' });
    return 0;
  }
  const { settings, warnings } = loadSettings();
  warnings.forEach(complain);
  // It starts while the rest of us loads.
  const search = startSearchProcess({ project: process.cwd(), settings, job: 'search' });
  const { pickAlone } = await import('../hosts/wrapper/picker/pick-alone.ts');
  return pickAlone(oneLine(plainText(words.join(' '))), settings, search);
}
