import { ReceivedHandoffs } from '../../handoff/received-handoffs.ts';
import { KnownSecrets } from '../../secrets/known-secrets.ts';
import type { SourcePointer } from '../../transcript/events.ts';
import { openSession } from '../../transcript/open-session.ts';
import type { SessionSource, Stretch } from '../../transcript/session-source.ts';
import type { Digest } from '../record/digests.ts';
import { placeIn, type RecordedTurn, turnsIn } from '../record/turn-record.ts';
import { stepOf } from './steps.ts';
import type { Step } from './turns.ts';

/** Of one text. Both agents cut an output long before this. */
const LONGEST_SHOWN = 2_000_000;

/** The records from a pointer to the end of a turn. */
interface Wanted extends SourcePointer {
  turn: number;
}

const keyOf = ({ kind, source }: Step): string => `${kind} ${source.offset} ${source.transcript}`;

/** Gives back, from the transcript, what a digest has shortened. Only the records of those turns are read. */
export class WholeSteps {
  readonly #digest: Digest;
  readonly #source: SessionSource;
  readonly #secrets = new KnownSecrets();
  #learnt?: Promise<unknown>;

  constructor(digest: Digest, source: SessionSource) {
    this.#digest = digest;
    this.#source = source;
  }

  /** A step that cannot be found again stays as it is, and still says that it is shortened. */
  async restore(turns: readonly RecordedTurn[]): Promise<RecordedTurn[]> {
    const wanted = turns
      .filter(({ steps }) => steps.some(({ isShortened }) => isShortened))
      .flatMap(({ number, steps }) => steps.map(({ source }) => ({ ...source, turn: number })));
    if (wanted.length === 0) return [...turns];
    // A password that is known for one from another turn must be masked in these too.
    this.#learnt ??= this.#read(this.#digest.learntAt.map((pointer) => ({ ...pointer, turn: this.#turnOf(pointer) })));
    const whole = new Map<string, Step[]>();
    for (const step of await this.#learnt.then(() => this.#read(wanted)).catch(() => []))
      whole.set(keyOf(step), [...(whole.get(keyOf(step)) ?? []), step]);
    const restored = (step: Step): Step => {
      const found = whole.get(keyOf(step))?.shift();
      return found && step.isShortened ? { ...found, isUndone: step.isUndone } : step;
    };
    return turns.map(({ number, steps }) => ({ number, steps: steps.map(restored) }));
  }

  async #read(wanted: readonly Wanted[]): Promise<Step[]> {
    const steps: Step[] = [];
    for (const transcript of new Set(wanted.map((each) => each.transcript))) {
      const only = this.#stretchesOf(wanted.filter((each) => each.transcript === transcript));
      const handoffs = new ReceivedHandoffs(LONGEST_SHOWN);
      const options = { only, otherBranches: [], longestText: LONGEST_SHOWN, secrets: this.#secrets };
      await (await openSession(transcript, [this.#source], options)).advance((read) => {
        steps.push(...handoffs.sort(read).flatMap((event) => stepOf(event, this.#digest.entry.directory) ?? []));
      });
    }
    return steps;
  }

  /** In order and apart. A turn's records end where the next turn's begin. */
  #stretchesOf(wanted: readonly Wanted[]): Stretch[] {
    const stretches: Stretch[] = [];
    const ends = new Map<number, SourcePointer | undefined>();
    for (const { transcript, offset, turn } of wanted.toSorted((a, b) => a.offset - b.offset)) {
      if (!ends.has(turn)) ends.set(turn, [...turnsIn(this.#digest.record, turn + 1, turn + 1)][0]?.steps[0]?.source);
      const end = ends.get(turn);
      const to = end?.transcript === transcript && end.offset >= offset ? Math.max(end.offset, offset + 1) : undefined;
      const last = stretches.at(-1);
      if (!last || offset > (last.to ?? Infinity)) stretches.push({ from: offset, to });
      else last.to = last.to && to && Math.max(last.to, to);
    }
    return stretches;
  }

  #turnOf(pointer: SourcePointer): number {
    const { record } = this.#digest;
    return placeIn(record, pointer)?.turn ?? record.turns[0] ?? 0;
  }
}
