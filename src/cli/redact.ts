import { loadSources } from '../agents/registry.ts';
import { loadSettings } from '../agents/settings.ts';
import { redactFiles, type SecretsOf } from '../lifecycle/redact-files.ts';
import { redactMemory } from '../memory/redact-store.ts';
import { MemoryStore } from '../memory/store.ts';
import { Failure } from '../platform/failure.ts';
import { redactDigests } from '../search/redact-digests.ts';
import { KnownSecrets } from '../secrets/known-secrets.ts';
import { maskValue, unmaskValue } from '../secrets/own-rules.ts';
import { redactBundles } from '../share/redact-bundles.ts';
import { counted } from '../text/wording.ts';
import { learnSecrets } from '../transcript/open-session.ts';
import { complain, print } from './output.ts';
import { readInput } from './read-input.ts';

export interface RedactOptions {
  mask?: boolean;
  unmask?: boolean;
}

const LARGEST_INPUT = 2 ** 20;
const OUT_OF_REACH =
  "Out of reach: the agents' own transcripts, a synced store's history, and whatever was copied, posted or pushed. Change any secret that has been there.";

/** Resolves to the exit code. */
export async function redactCommand({ mask, unmask }: RedactOptions): Promise<number> {
  if (mask && unmask) throw new Failure('Give --mask or --unmask, not both.', { exitCode: 2 });
  if (unmask) {
    const values = await valuesFromInput();
    if (values.filter(unmaskValue).length === 0) throw new Failure('No such value is masked.');
    print('It is no longer masked. What has been rewritten stays as it is.');
    return 0;
  }
  if (mask) for (const value of await valuesFromInput()) maskValue(value);
  return rewriteStored();
}

/** Not from an argument, which the shell's history would keep. */
async function valuesFromInput(): Promise<string[]> {
  if (process.stdin.isTTY) complain('Type each value on a line of its own, then Ctrl+D.');
  const values = (await readInput('-', LARGEST_INPUT)).split(/[\r\n]/).filter((line) => line.trim() !== '');
  if (values.length === 0) throw new Failure('Give the value on standard input.', { exitCode: 2 });
  return values;
}

async function rewriteStored(): Promise<number> {
  const { settings, warnings } = loadSettings();
  warnings.forEach(complain);
  let exitCode = 0;
  const report = (trouble: string): void => {
    exitCode = 1;
    complain(trouble);
  };
  const files = await redactFiles(settings, await secretsBySession(), report);
  const digests = await redactDigests();
  const memory = await redactMemory(new MemoryStore(settings), report);
  const bundles = redactBundles(settings, process.cwd());
  const counts = [
    `${counted(files, 'file')} of handoffs, journals and state`,
    counted(digests, 'digest'),
    `${counted(memory, 'file')} of memory and lessons`,
  ];
  print(
    `Rewrote ${counts.join(', ')} and ${counted(bundles.changed, 'bundle')}. The next search builds its index anew.`,
  );
  for (const patch of bundles.patches)
    print(`${patch} holds a secret. A patch is never altered: delete it, or export again.`);
  print(OUT_OF_REACH);
  return exitCode;
}

async function secretsBySession(): Promise<SecretsOf> {
  const sources = await loadSources();
  const listed = await Promise.all(sources.map((source) => source.list(process.env)));
  const locations = new Map(listed.flat().map(({ id, location }) => [id, location]));
  const learnt = new Map<string, KnownSecrets>();
  return async (sessionId) => {
    const location = locations.get(sessionId);
    if (location === undefined) return new KnownSecrets();
    const secrets = learnt.get(location) ?? (await learnSecrets(location, sources));
    learnt.set(location, secrets);
    return secrets;
  };
}
