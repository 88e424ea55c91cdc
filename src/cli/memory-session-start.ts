// Every session waits for this command, so it has a way in that needs no argument parser and no streams.
// Together they would cost more than its work.
import { writeFileSync } from 'node:fs';
import { projectAt } from '../git/project.ts';
import { recall, recollectionText } from '../memory/recall.ts';
import { plainText } from '../text/plain-text.ts';
import { openStore, type StoreOptions } from './memory-store.ts';

const OPTIONS = new Map<string, keyof StoreOptions>([
  ['--root', 'root'],
  ['--agent', 'agent'],
  ['--episodic-dir', 'episodicDir'],
  ['--stale-days', 'staleDays'],
]);

/** A bad file is only warned of: an agent drops the output of a hook that fails. */
export function sessionStartText(options: StoreOptions, warn: (warning: string) => void): string {
  const { store, isOn } = openStore(options, warn);
  if (!isOn) return '';
  const recalled = recall(store, projectAt(process.cwd()));
  recalled.problems.forEach(warn);
  return recollectionText(recalled);
}

/** False for anything out of the ordinary, which is left to the long way round. */
export function sessionStartPlainly(args: readonly string[]): boolean {
  const options: StoreOptions = {};
  for (let index = 0; index < args.length; index += 2) {
    const name = OPTIONS.get(args[index] ?? '');
    if (name === undefined || args[index + 1] === undefined) return false;
    options[name] = args[index + 1];
  }
  try {
    const warnings: string[] = [];
    const text = sessionStartText(options, (warning) => warnings.push(`handoff-tui: ${plainText(warning)}\n`));
    writeFileSync(1, text && `${text}\n`);
    writeFileSync(2, warnings.join(''));
    return true;
  } catch {
    return false;
  }
}
