// Marked turns, on their way out of the reader.
import { newItem } from '../../handoff/edits/marking.ts';
import { idOf } from '../../handoff/item.ts';
import type { Item } from '../../handoff/model.ts';
import { Failure } from '../../platform/failure.ts';
import { markdownOf } from '../../search/reading/markdown.ts';
import type { Step, Turn } from '../../search/reading/turns.ts';
import { shorten } from '../../text/shorten.ts';
import { grouped } from '../../text/wording.ts';
import { isSpeech } from './layout/step-lines.ts';
import { nameOfTurns, type TurnRange } from './reader-view.ts';
import type { Reading } from './reading.ts';

const LONGEST_COPY = 1_000_000;
const LONGEST_TITLE = 60;
const LONGEST_HEAD = 200;

interface Written {
  turn: Turn;
  text: string;
}

/** Nothing, as soon as they pass `limit`: a range may be far longer than memory. */
async function written(
  reading: Reading,
  { from, to }: TurnRange,
  limit: number,
  ofFolded: (step: Step) => Step[],
): Promise<Written[] | undefined> {
  const all: Written[] = [];
  let room = limit;
  for (let number = from; number <= to && room >= 0; number++) {
    const turn = await reading.turns.turn(number);
    const steps = turn.steps.flatMap((step, index) =>
      isSpeech(step) || reading.isOpen({ turn: number, step: index }) ? [step] : ofFolded(step),
    );
    const text = markdownOf([{ ...turn, steps }]).trim();
    all.push({ turn, text });
    room -= text.length;
  }
  return room >= 0 ? all : undefined;
}

function tooLong(range: TurnRange, limit: number, mend: string): Failure {
  return new Failure(`That is too much: ${nameOfTurns(range)} would take over ${grouped(limit)} characters. ${mend}`);
}

/** With every output, folded or not. */
export async function textToCopy(reading: Reading, range: TurnRange): Promise<string> {
  const turns = await written(reading, range, LONGEST_COPY, (step) => [step]);
  if (!turns) throw tooLong(range, LONGEST_COPY, 'Mark less, or use `handoff-tui transcript`.');
  return turns.map(({ text }) => text).join('\n\n');
}

/** An item for each turn, of what is on show: a folded tool call gives only its first line, or to fit, nothing. */
export async function itemsOf(reading: Reading, range: TurnRange, limit: number): Promise<Item[]> {
  const turns =
    (await written(reading, range, limit, (step) => [{ ...step, head: shorten(step.head, LONGEST_HEAD), text: '' }])) ??
    (await written(reading, range, limit, () => []));
  if (!turns) throw tooLong(range, limit, 'Mark less, or fold what is open.');
  const title = shorten(reading.turns.outline.title, LONGEST_TITLE);
  return turns.map(({ turn: { number, sessionId, steps }, text }) => ({
    ...newItem('E', `Turn ${number} of “${title}”, quoted:\n${text}`),
    ...{ id: idOf('added', `turn ${number} of ${sessionId}`), source: steps[0]?.source },
  }));
}
