import { resolve } from 'node:path';
import { destinationOf } from '../platform/confined.ts';
import { Failure } from '../platform/failure.ts';
import { forgettingReport } from '../search/forgetting/report.ts';
import { listTranscripts } from '../search/forgetting/utterances.ts';
import { Exclusions } from '../search/record/exclusions.ts';
import { isForgotten } from '../store/exclusion-log.ts';
import { plainText } from '../text/plain-text.ts';
import { counted } from '../text/wording.ts';
import { complain, print } from './output.ts';
import { withFreshIndex } from './search.ts';

export async function forget(id: string): Promise<void> {
  const forgotten = await withFreshIndex(async (index) => {
    // One in an excluded project is in no index, and may have left handoffs and memory all the same.
    const isKnown =
      (await index.holds(id)) || isForgotten(id) || (await listTranscripts()).some((each) => each.id === id);
    if (!isKnown) throw new Failure(`There is no session "${id}". \`handoff-tui search\` prints the id of each match.`);
    return index.forget(id);
  });
  print(plainText(forgettingReport(id, forgotten).join('\n')));
  forgotten.problems.forEach(complain);
  if (forgotten.problems.length > 0)
    throw new Failure('Its words may still be in those files. Mend them, and forget it again.');
}

export async function exclude(given: string): Promise<void> {
  const directories = spellingsOf(given);
  // Before the index is brought up to date, so that nothing of the project is read into it first.
  for (const directory of directories) Exclusions.record({ type: 'exclude', directory });
  await withFreshIndex(async () => {});
  print(plainText(`Excluded ${directories[0]}: no session in it is kept or searched.`));
}

export async function include(given: string): Promise<void> {
  const { projects } = new Exclusions();
  const directories = spellingsOf(given).filter((directory) => projects.has(directory));
  if (directories.length === 0) {
    const others =
      projects.size > 0 ? ` ${counted(projects.size, 'project')} excluded: ${[...projects].join(', ')}.` : '';
    throw new Failure(`${resolve(given)} is not excluded.${others}`);
  }
  for (const directory of directories) Exclusions.record({ type: 'include', directory });
  print(plainText(`Included ${directories[0]} again, as far as its transcripts are still there.`));
}

/** An agent may record a directory with its links followed, or as it was typed. */
function spellingsOf(given: string): string[] {
  if (given.trim() === '') throw new Failure('Name a directory; "." is this one.', { exitCode: 2 });
  return [...new Set([resolve(given), destinationOf(resolve(given))])];
}
