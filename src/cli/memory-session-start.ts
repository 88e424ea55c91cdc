import { projectAt } from '../memory/project.ts';
import { recall, recollectionText } from '../memory/recall.ts';
import { openStore, type StoreOptions } from './memory-store.ts';
import { complain, print } from './output.ts';

const OPTIONS = new Map<string, keyof StoreOptions>([
  ['--root', 'root'],
  ['--agent', 'agent'],
  ['--episodic-dir', 'episodicDir'],
  ['--stale-days', 'staleDays'],
]);

/** Succeeds despite a bad file: an agent drops the output of a hook that fails. */
export function sessionStart(options: StoreOptions): void {
  const { store, isOn } = openStore(options);
  if (!isOn) return;
  const recollection = recall(store, projectAt(process.cwd()));
  recollection.problems.forEach(complain);
  const text = recollectionText(recollection);
  if (text !== '') print(text);
}

/** Every session waits for this command, so its plain form skips the argument parser. False for any other. */
export function sessionStartPlainly(args: readonly string[]): boolean {
  const options: StoreOptions = {};
  for (let index = 0; index < args.length; index += 2) {
    const name = OPTIONS.get(args[index] ?? '');
    if (name === undefined || args[index + 1] === undefined) return false;
    options[name] = args[index + 1];
  }
  sessionStart(options);
  return true;
}
