import type { Conversation } from '../../handoff/facts/conversation.ts';
import { shortenMiddle } from '../../text/shorten.ts';
import type { Channel, SessionEvent, SourcePointer } from '../../transcript/events.ts';
import { stepOf } from '../reading/steps.ts';
import type { Step, StepKind } from '../reading/turns.ts';
import { type Block, type Exchange, type Numbering, pack, type TurnRecord } from './turn-record.ts';

/** As much of one output as Claude Code or Codex shows its model. */
export const LONGEST_KEPT = 40_000;
/** The files are in the project, and a summary or a handoff only repeats the turns. */
const KEPT: Partial<Record<StepKind, number>> = { edit: 4000, read: 0, compaction: 0 };
/** Larger blocks compress hardly any better. */
const BLOCK_CHARACTERS = 100_000;

interface Opening {
  channel: Channel;
  source: SourcePointer;
}

const keyOf = ({ channel, source }: Opening): string => `${channel} ${source.offset} ${source.transcript}`;

/** Keeps a session's events as steps. It does not count turns: it is told the numbers that the handoff's log uses. */
export class TurnRecorder {
  readonly #blocks: Block[] = [];
  /** For each exchange but the first, which is whatever comes before the user speaks. */
  readonly #openings: Opening[] = [];
  #unpacked: Exchange[] = [[]];
  #characters = 0;

  take(event: SessionEvent, directory: string): void {
    const step = stepOf(event, directory);
    if (!step) return;
    if (event.type === 'user-words') this.#open(event);
    const kept = shortened(step);
    const exchange = this.#unpacked.at(-1) as Exchange;
    // An agent may record that it has compacted, and then its summary.
    const last = exchange.at(-1);
    if (last?.kind === 'compaction' && last.head === kept.head && !last.isShortened) exchange.pop();
    exchange.push(kept);
    this.#characters += kept.head.length + kept.text.length + kept.source.transcript.length;
  }

  /** `conversation` must have heard at least all that this has. */
  record(conversation: Conversation): TurnRecord {
    return { ...this.#numbering(conversation), blocks: [...this.#blocks, pack(this.#unpacked)] };
  }

  #open({ channel, source }: Opening): void {
    if (this.#characters >= BLOCK_CHARACTERS) {
      this.#blocks.push(pack(this.#unpacked));
      [this.#unpacked, this.#characters] = [[], 0];
    }
    this.#openings.push({ channel, source });
    this.#unpacked.push([]);
  }

  #numbering(conversation: Conversation): Numbering {
    const standing = new Map(conversation.all('message').map((message) => [keyOf(message), message.turn.number]));
    let [turn, isUndone] = [this.#turnBefore(conversation), false];
    const numbering: Numbering = { turns: [turn], undone: [], withdrawn: [] };
    for (const opening of this.#openings) {
      const exchange = numbering.turns.length;
      const number = standing.get(keyOf(opening));
      if (number === undefined && opening.channel === 'mid-turn') numbering.withdrawn.push(exchange);
      else isUndone = number === undefined;
      if (isUndone) numbering.undone.push(exchange);
      turn = Math.max(turn, number ?? 0);
      numbering.turns.push(turn);
    }
    return numbering;
  }

  /** The turn that was under way when this session began: the last of the session that it continues, or 0. */
  #turnBefore({ turns, current }: Conversation): number {
    const own = new Set(this.#openings.map(keyOf));
    const first = turns.slice(1).find(({ entries: [entry] }) => entry?.type === 'message' && own.has(keyOf(entry)));
    return first ? first.number - 1 : current.number;
  }
}

function shortened(step: Step): Step {
  const limit = step.failed ? LONGEST_KEPT : (KEPT[step.kind] ?? LONGEST_KEPT);
  if (step.text.length <= limit && step.head.length <= LONGEST_KEPT) return step;
  const text = limit === 0 ? '' : shortenMiddle(step.text, limit);
  return { ...step, head: shortenMiddle(step.head, LONGEST_KEPT), text, isShortened: true };
}
