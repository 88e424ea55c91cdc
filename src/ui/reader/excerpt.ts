// Marked turns, on their way out of the reader.
import { newItem } from '../../handoff/edits/marking.ts';
import { idOf } from '../../handoff/item.ts';
import type { Item } from '../../handoff/model.ts';
import { Failure } from '../../platform/failure.ts';
import { markdownOf, markdownOfStep } from '../../search/reading/markdown.ts';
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
  write: (turn: Turn) => string,
): Promise<Written[] | undefined> {
  const all: Written[] = [];
  let room = limit;
  for (let number = from; number <= to && room >= 0; number++) {
    const turn = await reading.turns.turn(number);
    const text = write(turn);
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
  const turns = await written(reading, range, LONGEST_COPY, (turn) => markdownOf([turn]));
  if (!turns) throw tooLong(range, LONGEST_COPY, 'Mark less, or use `handoff-tui transcript`.');
  return turns.map(({ text }) => text).join('\n\n');
}

/** An item for each turn, of what is on show: a folded tool call gives only its first line, or to fit, nothing. */
export async function itemsOf(reading: Reading, range: TurnRange, limit: number): Promise<Item[]> {
  const asShown =
    (ofFolded: (step: Step) => Step[]) =>
    ({ number: turn, steps }: Turn): string =>
      steps
        .flatMap((step, index) => (isSpeech(step) || reading.isOpen({ turn, step: index }) ? step : ofFolded(step)))
        .map(quotationOf)
        .join('\n');
  const turns =
    (await written(
      reading,
      range,
      limit,
      asShown((step) => [{ ...step, head: shorten(step.head, LONGEST_HEAD), text: '' }]),
    )) ??
    (await written(
      reading,
      range,
      limit,
      asShown(() => []),
    ));
  if (!turns) throw tooLong(range, limit, 'Mark less, or fold what is open.');
  const title = shorten(reading.turns.outline.title, LONGEST_TITLE);
  return turns.map(({ turn: { number, sessionId, steps }, text }) => ({
    ...newItem('E', `Turn ${number} of “${title}”, quoted. ${text}`),
    ...{ id: idOf('added', `turn ${number} of ${sessionId}`), source: steps[0]?.source },
  }));
}

/** Plain words come without Markdown's signs, since the pane shows how a pin begins. */
function quotationOf(step: Step): string {
  const isPlain = isSpeech(step) && step.head === '' && !step.isUndone && !step.isShortened;
  return isPlain ? `${step.kind === 'user' ? 'User' : 'Agent'}: ${step.text}` : markdownOfStep(step);
}
