// The grammar of a handoff's Markdown: what is written here is read back here.
import { type Item, SECTION_IDS, SECTION_TITLES, type SectionId, type Topic } from '../model.ts';
import { inHeader, PLAIN_TOPIC, TOPIC_ORDER, TOPICS, topicOf } from '../topics.ts';

export const TITLE = '# Session handoff - ';
export const TITLE_LINE = /# Session handoff [-–—] /;
export const CLOSING_LINE = 'End of handoff.';
export const LEFT_OUT = 'Left out to fit the budget: ';
export const EMPTY_SECTION = { none: 'None.', cut: 'All left out.', covered: 'Nothing to add.' } as const;

/** With the wording of earlier releases, which named no turn. */
const STEPS_LEFT_OUT = /^\(Some steps of (?:this turn|turn \d+) are left out\.\)$/;

const FLAG = '(?:in progress|pinned|drafted(?: at turn \\d+)?)';
const FLAGS = new RegExp(`^\\((${FLAG}(?:, ${FLAG})*)\\) +`);
const TURN = /^Turn (\d+)(?: \(current\))?\.(?: +|$)/;
const SPEAKER = /^((?:User|Agent)(?:, [\w ,]+)?): */;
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
  const { label, inHeader } = TOPICS[topic];
  return label && !inHeader ? `**${label}**` : undefined;
}

export function stepsLeftOut(turn: number): string {
  return `(Some steps of turn ${turn} are left out.)`;
}

export function turnLabel(turn: number, isCurrent: boolean): string {
  return `Turn ${turn}${isCurrent ? ' (current)' : ''}. `;
}

/** An item's further lines are indented, so that nothing in its text can pass for the handoff's own structure. */
export function entryOf(item: Item, text: string, marker = '- '): string {
  const drafted =
    item.origin === 'drafted' && !inHeader(item) && `drafted${item.asOf === undefined ? '' : ` at turn ${item.asOf}`}`;
  const flags = [item.active && 'in progress', item.pinned && 'pinned', drafted];
  const named = flags.filter(Boolean).join(', ');
  const body = `${named && `(${named}) `}${NEEDS_ESCAPE.test(text) ? '\\' : ''}${text}`;
  if (inHeader(item)) return `> ${TOPICS[topicOf(item)].label}: ${body.replaceAll('\n', '\n>   ')}`;
  const box = item.section === 'A' ? `[${item.done ? 'x' : ' '}] ` : '';
  const speaker = item.log?.speaker ? `${item.log.speaker}: ` : '';
  return `${marker}${box}${speaker}${body.replace(/\n(?!\n)/g, '\n  ')}`;
}

/** An item as the text shows it. */
export interface Entry {
  topic: Topic;
  text: string;
  active: boolean;
  pinned: boolean;
  drafted: boolean;
  ticked: boolean;
  asOf?: number;
  /** For an entry of the log. */
  turn?: number;
  speaker?: string;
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
  turn?: number;
  lines: string[];
}

/** Reads a handoff as we wrote it, or as a person and their editor have left it. */
export function readOutline(markdown: string): Outline {
  const sections = new Set<SectionId>();
  const blocks: Block[] = [];
  let topic: Topic | undefined;
  let open: Block | undefined;
  let turn: number | undefined;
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
    } else if (topic === 'log' && TURN.test(line)) {
      turn = Number(TURN.exec(line)?.[1]);
      start({ topic, turn, lines: [line.replace(TURN, '')] });
    } else if (open && (/^\s/.test(line) || (blanks === 0 && !BULLET.test(line)))) {
      open.lines.push('\n'.repeat(blanks) + line.replace(/^(?: {1,2}|\t)/, ''));
    } else {
      start({
        topic: topic ?? PLAIN_TOPIC.B,
        turn: topic === 'log' ? turn : undefined,
        lines: [line.trimStart().replace(BULLET, '')],
      });
    }
    blanks = 0;
  }
  return {
    header: blocks.filter((block) => !block.topic).map(({ lines }) => lines.join('\n')),
    sections,
    entries: blocks.flatMap(({ topic, turn, lines }) => (topic ? readEntry(topic, turn, lines.join('\n')) : [])),
  };
}

function isFurniture(line: string): boolean {
  const fixed: string[] = [CLOSING_LINE, ...Object.values(EMPTY_SECTION)];
  return (
    fixed.includes(line) ||
    STEPS_LEFT_OUT.test(line) ||
    line.startsWith(LEFT_OUT) ||
    line.search(TITLE_LINE) === 0 ||
    /^<!--.*-->$/.test(line)
  );
}

function headerBlock(line: string): Block {
  const topic = TOPIC_ORDER.find(
    (candidate) => TOPICS[candidate].inHeader && line.startsWith(`${TOPICS[candidate].label}:`),
  );
  return { topic, lines: [topic ? line.slice(line.indexOf(':') + 1).trimStart() : line] };
}

function readEntry(topic: Topic, turn: number | undefined, written: string): Entry[] {
  let rest = written;
  const take = (pattern: RegExp): string | undefined => {
    const match = pattern.exec(rest);
    rest = rest.slice(match?.[0].length);
    return match?.[1];
  };
  const ticked = /x/i.test(take(CHECK_BOX) ?? '');
  // A person may type a pin before the speaker.
  const early = topic === 'log' && SPEAKER.test(rest.replace(FLAGS, '')) ? take(FLAGS) : undefined;
  const speaker = topic === 'log' ? take(SPEAKER) : undefined;
  const flags = early ?? take(FLAGS) ?? '';
  const escaped = rest.trim();
  const text = NEEDS_ESCAPE.test(escaped) ? escaped.replace(/^\\/, '') : escaped;
  const has = (flag: string): boolean => flags.includes(flag);
  const asOf = Number(/\d+/.exec(flags)?.[0]) || undefined;
  const marks = { ticked, active: has('in progress'), pinned: has('pinned'), drafted: has('drafted') };
  return text ? [{ topic, text, turn, speaker, asOf, ...marks }] : [];
}
