import { plainText } from '../../text/plain-text.ts';
import { namesCreation } from '../facts/verdict.ts';
import { type ItemFields, makeItem, taskFrom } from '../item.ts';
import type { Item } from '../model.ts';
import { inReadingOrder } from '../topics.ts';
import { type HeaderFacts, readHeader } from './header.ts';
import { CLOSING_LINE, type Entry, readOutline, TITLE_LINE } from './markdown.ts';

export interface FoundHandoff extends HeaderFacts {
  /** From the title to the closing line, or to the end of the text if that is missing. */
  text: string;
  /** The text round it. */
  before: string;
  after: string;
  entries: Entry[];
}

/** Finds a handoff in a text, whatever an agent has wrapped it in or a person has typed round it. */
export function findHandoff(written: string): FoundHandoff | undefined {
  const start = written.search(TITLE_LINE);
  if (start < 0) return undefined;
  const rest = plainText(written.slice(start));
  const closing = rest.indexOf(`\n${CLOSING_LINE}`);
  const text = closing < 0 ? rest.trimEnd() : rest.slice(0, closing + 1 + CLOSING_LINE.length);
  const { header, sections, entries } = readOutline(text);
  const facts = readHeader(header);
  // A title alone is somebody talking about a handoff.
  if (sections.size === 0 && !facts.id) return undefined;
  return { ...facts, text, entries, before: written.slice(0, start), after: rest.slice(text.length) };
}

/** What its budget cut is not restored, and its items have no source. */
export function itemsOf(entries: readonly Entry[]): Item[] {
  const items = entries.filter(({ ticked, pinned }) => !ticked || pinned).map(itemOf);
  return inReadingOrder([...new Map(items.map((item) => [item.id, item])).values()]);
}

function itemOf({ topic, text, active, pinned, drafted, ticked, asOf, turn, speaker }: Entry, index: number): Item {
  const fields: ItemFields = {
    origin: drafted ? 'drafted' : 'extracted',
    ...(active && { active }),
    ...(pinned && { pinned }),
    ...(ticked && { done: true }),
    ...(asOf && { asOf }),
  };
  if (topic === 'task') return taskFrom(text, fields);
  if (turn === undefined) return makeItem(topic, text, fields);
  const role = speaker?.startsWith('User')
    ? 'request'
    : speaker
      ? 'conclusion'
      : namesCreation(text)
        ? 'outcome'
        : 'call';
  return makeItem(topic, text, { ...fields, key: `${index} ${text}`, log: { turn, role, speaker } });
}
