// A session's turns as they are kept: in compressed blocks, so that a few can be read without the rest.
import { gunzipSync, gzipSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import type { SourcePointer } from '../../transcript/events.ts';
import type { Place, Step } from '../reading/turns.ts';

/**
 * The steps from one message of the user's to the next. Which turn that belongs to is kept apart, since a rewind
 * changes it long after.
 */
export type Exchange = Step[];

export interface Block {
  exchanges: number;
  /** For each transcript, the lowest and the highest offset of the steps. */
  offsets: Record<string, [number, number]>;
  /** One line of JSON, gzipped. */
  bytes(): Buffer;
}

export interface Numbering {
  /** The number of each exchange's turn. They never go down. */
  turns: number[];
  /** The exchanges that a rewind or a /clear took back. */
  undone: number[];
  /** The exchanges whose message was queued, and then taken back or recorded again. */
  withdrawn: number[];
}

export interface TurnRecord extends Numbering {
  blocks: Block[];
}

/** The steps of one turn that lie in one session. */
export interface RecordedTurn {
  number: number;
  steps: Step[];
}

/** A reader goes to and fro between neighbouring turns. */
const unpacked = new LRUCache<Block, Exchange[]>({ max: 4 });

export function pack(exchanges: readonly Exchange[]): Block {
  const offsets: Block['offsets'] = {};
  for (const { source } of exchanges.flat()) {
    const [lowest, highest] = offsets[source.transcript] ?? [source.offset, source.offset];
    offsets[source.transcript] = [Math.min(lowest, source.offset), Math.max(highest, source.offset)];
  }
  const bytes = gzipLine(exchanges);
  return { exchanges: exchanges.length, offsets, bytes: () => bytes };
}

export function gzipLine(value: unknown): Buffer {
  return gzipSync(`${JSON.stringify(value)}\n`);
}

export function unpack(block: Block): Exchange[] {
  const exchanges: Exchange[] = unpacked.get(block) ?? JSON.parse(gunzipSync(block.bytes()).toString());
  unpacked.set(block, exchanges);
  return exchanges;
}

/** In order. Only the blocks that hold them are read. */
export function* turnsIn(record: TurnRecord, from = 0, to = Number.POSITIVE_INFINITY): Generator<RecordedTurn> {
  const { turns } = record;
  const [undone, withdrawn] = [new Set(record.undone), new Set(record.withdrawn)];
  let turn: RecordedTurn | undefined;
  for (const { block, start, end } of blocksOf(record)) {
    if ((turns[end - 1] ?? 0) < from || (turns[start] ?? 0) > to) continue;
    for (const [place, exchange] of unpack(block).entries()) {
      const index = start + place;
      const number = turns[index] ?? 0;
      if (number < from || number > to) continue;
      if (turn?.number !== number) {
        if (turn) yield turn;
        turn = { number, steps: [] };
      }
      for (const step of exchange.slice(withdrawn.has(index) ? 1 : 0))
        turn.steps.push(undone.has(index) ? { ...step, isUndone: true } : step);
    }
  }
  if (turn) yield turn;
}

/** The step that came from that record, or else from the nearest before it. */
export function placeIn(record: TurnRecord, { transcript, offset }: SourcePointer): Place | undefined {
  const begun = blocksOf(record).filter(({ block }) => (block.offsets[transcript]?.[0] ?? Infinity) <= offset);
  const covering = begun.filter(({ block }) => (block.offsets[transcript]?.[1] ?? -1) >= offset);
  const [first, last] = [covering[0] ?? begun.at(-1), begun.at(-1)];
  if (!first || !last) return undefined;
  let nearest: { place: Place; offset: number } | undefined;
  for (const { number, steps } of turnsIn(record, record.turns[first.start], record.turns[last.end - 1])) {
    for (const [step, { source, kind }] of steps.entries()) {
      // A message's record may also tell of a rewind, or carry a handoff.
      const isNearer = source.offset <= offset && source.offset + (kind === 'user' ? 1 : 0) > (nearest?.offset ?? -1);
      if (source.transcript === transcript && isNearer)
        nearest = { place: { turn: number, step }, offset: source.offset };
    }
  }
  return nearest?.place;
}

function blocksOf({ blocks }: TurnRecord): { block: Block; start: number; end: number }[] {
  let end = 0;
  return blocks.map((block) => {
    end += block.exchanges;
    return { block, start: end - block.exchanges, end };
  });
}
