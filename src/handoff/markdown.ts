// The grammar of a handoff's Markdown: what is written here is read back here.
import { type Item, SECTION_IDS, SECTION_TITLES, type SectionId, type Topic } from './model.ts';
import { inHeader, PLAIN_TOPIC, TOPIC_ORDER, TOPICS, topicOf } from './topics.ts';

export const TITLE = '# Session handoff - ';
export const TITLE_LINE = /# Session handoff [-–—] /;
export const CLOSING_LINE = 'End of handoff.';
export const LEFT_OUT = 'Left out to fit the budget: ';
export const EMPTY_SECTION = { none: 'None.', cut: 'All left out.', covered: 'Nothing to add.' } as const;

const FLAGS = /^\(((?:in progress|pinned|drafted)(?:, (?:in progress|pinned|drafted))*)\) +/;
/** Text that would be read back as a check box or as flags. */
const NEEDS_ESCAPE = /^\\*(?:\[[ xX]\]|\((?:in progress|pinned|drafted))/;
const BULLET = /^(?:[-*+]|\d{1,3}[.)])(?:[ \t]+|$)/;
const CHECK_BOX = /^\[([ xX]?)\](?: +|$)/;
const HEADING = /^#{1,3} *([A-E])\.(?: |$)/;

export function headingOf(section: SectionId): string {
  return `## ${section}. ${SECTION_TITLES[section]}`;
}

/** Nothing for a topic that has no line of its own above its items. */
export function labelLineOf(topic: Topic): string | undefined {
  const { label, kind } = TOPICS[topic];
  return label && kind !== 'goal' ? `**${label}**` : undefined;
}

/** An item's further lines are indented, so that nothing in its text can pass for the handoff's own structure. */
export function entryOf(item: Item, text: string): string {
  const flags = [item.active && 'in progress', item.pinned && 'pinned', item.origin === 'drafted' && 'drafted'];
  const named = flags.filter(Boolean).join(', ');
  const body = `${named && `(${named}) `}${NEEDS_ESCAPE.test(text) ? '\\' : ''}${text}`;
  if (inHeader(item)) return `> ${TOPICS[topicOf(item)].label}: ${body.replaceAll('\n', '\n>   ')}`;
  const box = item.section === 'A' ? `[${item.done ? 'x' : ' '}] ` : '';
  return `- ${box}${body.replace(/\n(?!\n)/g, '\n  ')}`;
}

/** An item as the text shows it. */
export interface Entry {
  topic: Topic;
  text: string;
  active: boolean;
  pinned: boolean;
  drafted: boolean;
  ticked: boolean;
}

export interface Outline {
  /** The header's lines that are no items, without their quotation marks. */
  header: string[];
  sections: Set<SectionId>;
  entries: Entry[];
}

interface Block {
  /** Absent for a line of the header that is no item. */
  topic?: Topic;
  lines: string[];
}

/** Reads a handoff as we wrote it, or as a person and their editor have left it. */
export function readOutline(markdown: string): Outline {
  const sections = new Set<SectionId>();
  const blocks: Block[] = [];
  let topic: Topic | undefined;
  let open: Block | undefined;
  let blanks = 0;
  const start = (block: Block): void => {
    open = block;
    blocks.push(block);
  };

  for (const line of markdown.split('\n').map((written) => written.trimEnd())) {
    const section = SECTION_IDS.find((id) => id === HEADING.exec(line)?.[1]);
    const labelled = TOPIC_ORDER.find((candidate) => labelLineOf(candidate) === line);
    if (line === '') {
      blanks++;
      continue;
    }
    if (section || labelled || isFurniture(line)) {
      if (section) sections.add(section);
      topic = section ? PLAIN_TOPIC[section] : (labelled ?? topic);
      open = undefined;
    } else if (!topic && line.startsWith('>')) {
      if (open && /^>(?:$|\s{2})/.test(line)) open.lines.push(line.replace(/^>\s{0,3}/, ''));
      else start(headerBlock(line.slice(1).trim()));
    } else if (open && (/^\s/.test(line) || (blanks === 0 && !BULLET.test(line)))) {
      open.lines.push('\n'.repeat(blanks) + line.replace(/^(?: {1,2}|\t)/, ''));
    } else {
      start({ topic: topic ?? PLAIN_TOPIC.B, lines: [line.trimStart().replace(BULLET, '')] });
    }
    blanks = 0;
  }
  return {
    header: blocks.filter((block) => !block.topic).map(({ lines }) => lines.join('\n')),
    sections,
    entries: blocks.flatMap(({ topic, lines }) => (topic ? readEntry(topic, lines.join('\n')) : [])),
  };
}

function isFurniture(line: string): boolean {
  const fixed: string[] = [CLOSING_LINE, ...Object.values(EMPTY_SECTION)];
  return fixed.includes(line) || line.startsWith(LEFT_OUT) || line.search(TITLE_LINE) === 0 || /^<!--.*-->$/.test(line);
}

function headerBlock(line: string): Block {
  const topic = (['goal', 'latest'] as const).find((candidate) => line.startsWith(`${TOPICS[candidate].label}:`));
  return { topic, lines: [topic ? line.slice(line.indexOf(':') + 1).trimStart() : line] };
}

function readEntry(topic: Topic, written: string): Entry[] {
  const ticked = /x/i.test(CHECK_BOX.exec(written)?.[1] ?? '');
  const flagged = written.replace(CHECK_BOX, '');
  const flags = FLAGS.exec(flagged)?.[1] ?? '';
  const escaped = flagged.replace(FLAGS, '').trim();
  const text = NEEDS_ESCAPE.test(escaped) ? escaped.replace(/^\\/, '') : escaped;
  const has = (flag: string): boolean => flags.includes(flag);
  return text
    ? [{ topic, text, ticked, active: has('in progress'), pinned: has('pinned'), drafted: has('drafted') }]
    : [];
}
