import { type Steer, steeringBy } from '../language/focus.ts';
import type { Conversation, Entry } from './conversation.ts';

/** How many steps a focus can bring back from turns that have faded. */
const MOST_STEPS = 30;

/** What the user has asked of the log. */
export interface Emphasis {
  /** The text after /compact. */
  focus?: string;
  /** The numbers of the turns that are to keep every step, and every word. */
  wholeTurns?: number[];
}

function textOf(entry: Entry): string {
  switch (entry.type) {
    case 'message':
      return entry.channel === 'focus' ? '' : entry.words;
    case 'reply':
    case 'report':
      return entry.text;
    case 'command':
      return `${entry.command} ${entry.output}`;
    case 'service-call':
      return `${entry.input} ${entry.output}`;
    case 'file-change':
      return `${entry.path.split(/[\\/]/).at(-1)} ${entry.lines}`;
    default:
      return '';
  }
}

/** A turn's two ends go by what either is about. A step goes by its own text, or is unwanted with its turn. */
export function steersOf(conversation: Conversation, { focus, wholeTurns = [] }: Emphasis): Map<Entry, Steer> {
  const steers = focus ? steersByFocus(conversation, focus) : new Map<Entry, Steer>();
  for (const { entries } of conversation.turns.filter(({ number }) => wholeTurns.includes(number))) {
    for (const entry of entries) steers.set(entry, 'wanted');
  }
  return steers;
}

function steersByFocus({ turns, conclusions }: Conversation, focus: string): Map<Entry, Steer> {
  const replies = new Set<Entry>(conclusions.map(({ reply }) => reply));
  const isEnd = (entry: Entry): boolean => entry.type === 'message' || replies.has(entry);
  const gists = turns.map(({ entries }) => entries.filter(isEnd).map(textOf).join('\n'));
  const steerOf = steeringBy(focus, gists.filter(Boolean));
  const steers = new Map<Entry, Steer>();
  let stepsLeft = MOST_STEPS;
  for (const [index, { entries }] of [...turns.entries()].reverse()) {
    const ofTurn = steerOf(gists[index] ?? '');
    for (const entry of entries.toReversed()) {
      if (!isEnd(entry) && stepsLeft > 0 && steerOf(textOf(entry)) === 'wanted') {
        stepsLeft--;
        steers.set(entry, 'wanted');
      } else if (ofTurn && (isEnd(entry) || ofTurn === 'unwanted')) steers.set(entry, ofTurn);
    }
  }
  return steers;
}
