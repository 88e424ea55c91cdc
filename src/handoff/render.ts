import { shorten } from '../text/shorten.ts';
import { counted } from '../text/wording.ts';
import { type Prices, spend } from './budget.ts';
import { type HeaderOptions, writeHeader } from './header.ts';
import { CLOSING_LINE, EMPTY_SECTION, entryOf, headingOf, LEFT_OUT, labelLineOf } from './markdown.ts';
import { type Handoff, type Item, type Rendering, SECTION_IDS, type SectionId, type Topic } from './model.ts';
import { byTopic, inHeader, inReadingOrder, TOPICS, topicOf } from './topics.ts';

export interface RenderOptions extends HeaderOptions {
  /** In characters; `Infinity` gives every item whole. */
  budget: number;
}

/** The header's fixed lines may take this share of the budget. */
const HEADER_SHARE = 0.45;
/** And the note of what was left out, this share. */
const NOTE_SHARE = 0.1;
/** Making room for that note leaves out a little more, which the note then has to name. */
const NOTE_GROWTH = 30;

const PRICES: Prices = {
  item: (item, text) => entryOf(item, text).length + '\n'.length,
  label: (topic) => (labelLineOf(topic) ? `\n\n${labelLineOf(topic)}`.length : 0),
};

/** The handoff as Markdown, within its budget unless the user's own pins and edits take it over. */
export function renderHandoff(handoff: Handoff, options: RenderOptions): Rendering {
  const { budget, purpose } = options;
  const items = inPrintedOrder(handoff.items);
  const { top, bottom } = writeHeader(handoff.origin, options, budget * HEADER_SHARE);
  const [heading, groups] = [items.filter(inHeader), byTopic(items.filter((item) => !inHeader(item)))];
  const write = (texts: ReadonlyMap<Item, string>, note?: string): string => {
    const goals = entriesOf(heading, texts);
    const empty = purpose === 'supplement' ? EMPTY_SECTION.covered : EMPTY_SECTION.none;
    const sections = SECTION_IDS.map((section) => writeSection(section, groups, texts, empty));
    const closing = note ? `${note}\n${CLOSING_LINE}` : CLOSING_LINE;
    return [[top, ...goals, bottom].join('\n'), ...sections, closing].join('\n\n');
  };

  const room = budget - write(new Map()).length;
  let texts = spend(items, room, PRICES);
  let note: string | undefined;
  if (texts.size < items.length) {
    const noteOn = (length: number): string | undefined =>
      leftOutNote(
        items.filter((item) => !texts.has(item)),
        options.savedAt ? 'full handoff' : 'transcript',
        length,
      );
    const noteRoom = Math.min((noteOn(budget)?.length ?? 0) + NOTE_GROWTH, Math.floor(budget * NOTE_SHARE));
    texts = spend(items, room - noteRoom - '\n'.length, PRICES);
    note = noteOn(noteRoom);
  }
  const text = write(texts, note);
  const fates = Object.fromEntries(items.map((item) => [item.id, fateOf(item, texts.get(item))]));
  return { text, fates, overBudget: text.length > budget };
}

/** The items that are not dropped, from the top of the text to its end. */
export function inPrintedOrder(items: readonly Item[]): Item[] {
  const kept = inReadingOrder(items.filter((item) => !item.dropped && item.text.trim() !== ''));
  return [...kept.filter(inHeader), ...kept.filter((item) => !inHeader(item))];
}

function writeSection(
  section: SectionId,
  groups: ReadonlyMap<Topic, Item[]>,
  texts: ReadonlyMap<Item, string>,
  empty: string,
): string {
  const own = [...groups].filter(([topic]) => TOPICS[topic].section === section);
  const lines: string[] = [];
  for (const [topic, items] of own) {
    const entries = entriesOf(items, texts);
    const label = labelLineOf(topic);
    if (label && entries.length > 0) lines.push(lines.length > 0 ? `\n${label}` : label);
    lines.push(...entries);
  }
  if (lines.length === 0) lines.push(own.length > 0 ? EMPTY_SECTION.cut : empty);
  return [headingOf(section), ...lines].join('\n');
}

function entriesOf(items: readonly Item[], texts: ReadonlyMap<Item, string>): string[] {
  return items.flatMap((item) => {
    const text = texts.get(item);
    return text === undefined ? [] : [entryOf(item, text)];
  });
}

function fateOf(item: Item, text: string | undefined): Rendering['fates'][string] {
  if (text === undefined) return 'left-out';
  return text === item.text ? 'whole' : 'shortened';
}

function leftOutNote(items: readonly Item[], place: string, room: number): string | undefined {
  const nouns = items.map((item) => TOPICS[topicOf(item)].noun);
  const counts = [...new Set(nouns)].map((noun) => {
    const count = counted(nouns.filter((other) => other === noun).length, noun);
    return noun === TOPICS['changed-file'].noun ? count + folderNote(items) : count;
  });
  if (counts.length === 0) return undefined;
  const where = `. See the ${place}.`;
  return shorten(LEFT_OUT + counts.join(', '), room - where.length) + where;
}

/** Files that cannot be named one by one are still placed by their folders. */
function folderNote(items: readonly Item[]): string {
  const files = items.filter(({ kind }) => kind === 'changed-file');
  const folders = [...new Set(files.flatMap(({ text }) => /^(?:[^\s/]+\/){1,2}/.exec(text)?.[0] ?? []))];
  return folders.length > 0 ? ` (under ${folders.slice(0, 3).join(', ')}${folders.length > 3 ? ' and more' : ''})` : '';
}
