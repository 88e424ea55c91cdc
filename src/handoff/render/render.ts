import { oneLine } from '../../text/plain-text.ts';
import { shorten } from '../../text/shorten.ts';
import { isProtected } from '../item.ts';
import { type Handoff, type Item, type Rendering, SECTION_IDS, type SectionId } from '../model.ts';
import { byTopic, inHeader, inReadingOrder, topicOf } from '../topics.ts';
import { type Prices, spend } from './budget.ts';
import { type HeaderOptions, writeHeader } from './header.ts';
import { inventoryOf } from './inventory.ts';
import {
  CLOSING_LINE,
  EMPTY_SECTION,
  entryOf,
  headingOf,
  LEFT_OUT,
  labelLineOf,
  stepsLeftOut,
  turnLabel,
} from './markdown.ts';

export interface RenderOptions extends HeaderOptions {
  /** In characters; `Infinity` gives every item whole. */
  budget: number;
}

type Texts = ReadonlyMap<Item, string>;

/** The header's fixed lines may take this share of the budget. */
const HEADER_SHARE = 0.45;
/** And the note of what was left out, this share. */
const NOTE_SHARE = 0.1;
/** Making room for the notes leaves out a little more, which they then have to name. */
const NOTE_GROWTH = 60;
const MOST_TRIES = 6;

const PRICES: Prices = {
  frame: (item) => entryOf(item, '').length + '\\\n'.length,
  labels(item) {
    const label = labelLineOf(topicOf(item));
    return [...(label ? [`\n\n${label}`] : []), ...(item.log ? [turnLabel(item.log.turn, false)] : [])];
  },
};

/** The handoff as Markdown, within its budget unless the user's own pins and edits take it over. */
export function renderHandoff(handoff: Handoff, options: RenderOptions): Rendering {
  const { budget, purpose } = options;
  const items = inPrintedOrder(handoff.items);
  const { top, bottom } = writeHeader(handoff, options, budget * HEADER_SHARE);
  const empty = purpose === 'supplement' ? EMPTY_SECTION.covered : EMPTY_SECTION.none;
  const write = (texts: Texts, note?: string): Pick<Rendering, 'text' | 'sections'> => {
    const goals = items.filter((item) => inHeader(item) && texts.has(item)).map((item) => headerEntry(item, texts));
    const sections = SECTION_IDS.map((section) => writeSection(section, items, texts, empty, handoff.position?.turn));
    const ending = note ? `${note}\n${CLOSING_LINE}` : CLOSING_LINE;
    return { sections, text: [[top, ...goals, bottom].join('\n'), ...sections, ending].join('\n\n') };
  };

  const place = options.savedAt ? 'full handoff' : 'transcript';
  let room = budget - write(new Map()).text.length;
  for (let tries = 1; ; tries++) {
    const texts = spend(items, room, PRICES);
    const leftOut = items.filter((item) => !texts.has(item));
    const { text, sections } = write(texts, leftOutNote(leftOut, place, budget * NOTE_SHARE));
    // The notes of what is left out are known only now.
    const excess = Math.min(text.length - budget, budget * NOTE_SHARE + NOTE_GROWTH);
    if (excess > 0 && tries < MOST_TRIES && !isFilledByUser(items, budget)) {
      room -= excess + NOTE_GROWTH;
      continue;
    }
    const fates = Object.fromEntries(items.map((item) => [item.id, fateOf(item, texts.get(item))]));
    return { text, sections, fates, overBudget: text.length > budget };
  }
}

/** Then no cut can bring it within its budget, and trying would only cost the goal and the tasks. */
function isFilledByUser(items: readonly Item[], budget: number): boolean {
  return items.filter(isProtected).reduce((sum, { text }) => sum + text.length, 0) > budget * (1 - HEADER_SHARE);
}

/** The items that are not dropped, from the top of the text to its end. */
export function inPrintedOrder(items: readonly Item[]): Item[] {
  const kept = inReadingOrder(items.filter((item) => !item.dropped && item.text.trim() !== ''));
  return [...kept.filter(inHeader), ...kept.filter((item) => !inHeader(item))];
}

function headerEntry(item: Item, texts: Texts): string {
  const text = texts.get(item) ?? '';
  return entryOf(item, text === item.text ? text : oneLine(text));
}

function writeSection(
  section: SectionId,
  items: readonly Item[],
  texts: Texts,
  empty: string,
  currentTurn?: number,
): string {
  const own = items.filter((item) => item.section === section && !inHeader(item));
  const lines: string[] = [];
  for (const [topic, group] of byTopic(own)) {
    const entries =
      topic === 'log'
        ? logLines(group, texts, currentTurn)
        : group.filter((item) => texts.has(item)).map((item) => entryOf(item, texts.get(item) ?? ''));
    const label = labelLineOf(topic);
    if (label && entries.length > 0) lines.push(lines.length > 0 ? `\n${label}` : label);
    lines.push(...entries);
  }
  if (lines.length === 0) lines.push(own.length > 0 ? EMPTY_SECTION.cut : empty);
  return [headingOf(section), ...lines].join('\n');
}

function isStep({ log }: Item): boolean {
  return log !== undefined && ['remark', 'edit', 'call'].includes(log.role);
}

/** Each turn's first entry carries its number. A turn that shows only some of its steps says so, before the first. */
function logLines(items: readonly Item[], texts: Texts, currentTurn?: number): string[] {
  const withGaps = new Set(items.filter((item) => isStep(item) && !texts.has(item)).map(({ log }) => log?.turn));
  const lines: string[] = [];
  let lastTurn: number | undefined;
  for (const item of items.filter((shown) => texts.has(shown))) {
    const turn = item.log?.turn;
    const label = turn === undefined || turn === lastTurn ? undefined : turnLabel(turn, turn === currentTurn);
    if (!label && turn !== undefined && isStep(item) && withGaps.delete(turn)) lines.push(stepsLeftOut(turn));
    lines.push(entryOf(item, texts.get(item) ?? '', label));
    lastTurn = turn;
  }
  return lines;
}

function fateOf(item: Item, text: string | undefined): Rendering['fates'][string] {
  if (text === undefined) return 'left-out';
  return text === item.text ? 'whole' : 'shortened';
}

function leftOutNote(items: readonly Item[], place: string, room: number): string | undefined {
  if (items.length === 0) return undefined;
  const where = `. See the ${place}.`;
  return shorten(LEFT_OUT + inventoryOf(items), Math.floor(room) - where.length) + where;
}
