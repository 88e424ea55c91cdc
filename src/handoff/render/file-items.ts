// The start of section E.
import { counted } from '../../text/wording.ts';
import type { Facts } from '../facts/facts.ts';
import type { Names } from '../facts/lookups.ts';
import { isScratch } from '../facts/paths.ts';
import { makeItem } from '../item.ts';
import type { Item, Topic } from '../model.ts';

const MOST_FILES = 500;

export const LIST_LEADS = { read: 'Read: ', skills: 'Skills used (load them again as needed): ' };

export function fileItems({ changed, read, skills }: Facts): Item[] {
  const work = changed.filter(({ path, memory }) => !memory && !isScratch(path));
  const scratch = changed.filter(({ path }) => isScratch(path));
  const omitted = [
    work.length > MOST_FILES && `${counted(work.length - MOST_FILES, 'file')} changed earlier`,
    scratch.length > 0 && `${counted(scratch.length, 'changed file')} (locks, logs, scratch)`,
  ].filter(Boolean);
  return [
    ...work
      .slice(0, MOST_FILES)
      .map(({ path, change, source }) =>
        makeItem('changed-file', `${path} (${change})`, { key: path, path, change, source }),
      ),
    ...listItem('lookup', LIST_LEADS.read, LIST_LEADS.read, read),
    ...changed
      .filter(({ memory }) => memory)
      .map(({ path, change, source }) =>
        makeItem('aside', `Memory file, ${change === 'added' ? 'new' : change}: ${path}`, { key: path, source }),
      ),
    ...(omitted.length > 0
      ? [makeItem('aside', `Omitted: ${omitted.join('; ')}`, { key: 'omitted', source: scratch[0]?.source })]
      : []),
    ...listItem('aside', LIST_LEADS.skills, 'skills', skills),
  ];
}

function listItem(topic: Topic, lead: string, key: string, { names, source }: Names): Item[] {
  return names.length > 0 ? [makeItem(topic, lead + names.join(', '), { key, source })] : [];
}
