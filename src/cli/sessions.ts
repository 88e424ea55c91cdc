import { loadSettings } from '../settings/load-settings.ts';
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
  return (await import('../app/picker/pick-alone.ts')).pickAlone(oneLine(plainText(words.join(' '))), settings);
}
