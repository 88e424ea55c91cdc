import { ReceivedHandoffs } from '../../handoff/received-handoffs.ts';
import type { SourcePointer } from '../../transcript/events.ts';
import { openSession } from '../../transcript/open-session.ts';
import type { SessionSource } from '../../transcript/session-source.ts';
import type { Digest } from '../record/digests.ts';
import { type RecordedTurn, turnsIn } from '../record/turn-record.ts';
import { stepOf } from './steps.ts';
import type { Step } from './turns.ts';

/** Of one text. Both agents cut an output long before this. */
export const LONGEST_SHOWN = 2_000_000;

const keyOf = ({ kind, source }: Step): string => `${kind} ${source.offset} ${source.transcript}`;

/** Gives back, from the transcript, what a digest has shortened. Only the records of those turns are read. */
export class WholeSteps {
  readonly #digest: Digest;
  readonly #source: SessionSource;

  constructor(digest: Digest, source: SessionSource) {
    this.#digest = digest;
    this.#source = source;
  }

  /** A step that cannot be found again stays as it is, and still says that it is shortened. */
  async restore(turns: readonly RecordedTurn[]): Promise<RecordedTurn[]> {
    const wanting = turns.filter(({ steps }) => steps.some(({ isShortened }) => isShortened));
    const whole = new Map<string, Step[]>();
    for (const step of await this.#readAgain(wanting))
      whole.set(keyOf(step), [...(whole.get(keyOf(step)) ?? []), step]);
    const restored = (step: Step): Step => {
      const found = whole.get(keyOf(step))?.shift();
      return found && step.isShortened ? { ...found, isUndone: step.isUndone } : step;
    };
    return turns.map(({ number, steps }) => ({ number, steps: steps.map(restored) }));
  }

  async #readAgain(turns: readonly RecordedTurn[]): Promise<Step[]> {
    const steps: Step[] = [];
    for (const [transcript, only] of this.#stretchesOf(turns)) {
      const handoffs = new ReceivedHandoffs(LONGEST_SHOWN);
      const session = await openSession(transcript, [this.#source], {
        only,
        longestText: LONGEST_SHOWN,
      } as never).catch(() => {});
      await session?.advance((read) => {
        for (const event of handoffs.sort(read)) {
          const step = stepOf(event, this.#digest.entry.directory);
          if (step) steps.push(step);
        }
      });
    }
    return steps;
  }

  /** For each transcript, in order and apart. A turn's records end where the next turn's begin. */
  #stretchesOf(turns: readonly RecordedTurn[]): Map<string, { from: number; to?: number }[]> {
    const stretches = new Map<string, { from: number; to?: number }[]>();
    for (const { number, steps } of turns) {
      const next = this.#startAfter(number);
      for (const transcript of new Set(steps.map(({ source }) => source.transcript))) {
        const offsets = steps
          .filter(({ source }) => source.transcript === transcript)
          .map(({ source }) => source.offset);
        const from = offsets.reduce((lowest, offset) => Math.min(lowest, offset));
        const to = next?.transcript === transcript ? next.offset : undefined;
        const known = stretches.get(transcript) ?? [];
        const last = known.at(-1);
        if (last && from <= (last.to ?? Infinity)) last.to = to;
        else stretches.set(transcript, [...known, { from, to }]);
      }
    }
    return stretches;
  }

  #startAfter(turn: number): SourcePointer | undefined {
    const [next] = turnsIn(this.#digest.record, turn + 1, turn + 1);
    return next?.steps[0]?.source;
  }
}
