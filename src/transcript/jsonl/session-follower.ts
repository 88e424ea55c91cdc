import type { JsonObject } from '../../platform/json.ts';
import { concernsParent } from '../events.ts';
import type { Growth, ReadOptions, ReadProgress, SessionCursor } from '../session-source.ts';
import { unreadable } from '../unreadable.ts';
import type { JsonlFormat } from './jsonl-format.ts';
import { firstRecordOf } from './read-records.ts';
import { type Emit, type TailLimits, TranscriptTail } from './transcript-tail.ts';

/** Two full contexts or so. Commands and look-ups from further back would not reach a handoff anyway. */
const RECENT_BYTES = 6 * 2 ** 20;
const DISTANT_STEP_BYTES = 2 * 2 ** 20;

/**
 * Where the distant past of a transcript of this size ends. It moves in steps, and at each a running session is read
 * anew, so that its handoff is the one that a cold reading gives.
 */
export function distantEnd(size: number): number {
  return Math.max(0, Math.floor((size - RECENT_BYTES) / DISTANT_STEP_BYTES)) * DISTANT_STEP_BYTES;
}

/** Follows one session through all its files: the history that it forked from, its own, and its subagents'. */
export class SessionFollower implements SessionCursor {
  readonly #format: JsonlFormat;
  readonly #distantEnd?: TailLimits['distantEnd'];
  readonly #own: TranscriptTail;
  /** Oldest first, ending with the session's own file. */
  readonly #thread: TranscriptTail[];
  readonly #subagents = new Map<string, TranscriptTail>();
  readonly #trouble = new Map<string, string>();

  static async open(path: string, format: JsonlFormat, options: ReadOptions): Promise<SessionFollower> {
    const follower = new SessionFollower(path, format, options);
    await follower.#findHistory((await firstRecordOf(path, format)) ?? {}, path);
    return follower;
  }

  private constructor(path: string, format: JsonlFormat, { window, maySkim }: ReadOptions) {
    this.#format = format;
    this.#distantEnd = maySkim ? distantEnd : undefined;
    this.#own = new TranscriptTail(path, format, { window, distantEnd: this.#distantEnd });
    this.#thread = [this.#own];
  }

  progress(): ReadProgress {
    const { reader, records } = this.#own;
    const tails = [...this.#thread, ...this.#subagents.values()];
    return {
      ...{ records, sessionId: reader.sessionId, directory: reader.directory, labels: reader.labels },
      ancestors: this.#thread.slice(0, -1).flatMap((tail) => tail.reader.sessionId ?? []),
      hasSkimmed: this.#thread.some((tail) => tail.hasSkimmed),
      notices: [...this.#trouble.values(), ...tails.flatMap((tail) => tail.notices())],
    };
  }

  async advance(emit: Emit): Promise<Growth> {
    const growths: Growth[] = [];
    for (const tail of this.#thread) {
      growths.push(await (tail === this.#own ? tail.advance(emit) : this.#advanceIfReadable(tail, emit)));
      await this.#findSubagents(tail);
    }
    // The map grows as it is walked, so that subagents' own subagents are read too.
    for (const tail of this.#subagents.values()) {
      const growth = await this.#advanceIfReadable(
        tail,
        (event) => concernsParent(event) && emit({ ...event, isAside: true }),
      );
      if (growth === 'grew') await this.#findSubagents(tail);
      growths.push(growth);
    }
    return growths.includes('rewritten') ? 'rewritten' : growths.includes('grew') ? 'grew' : 'none';
  }

  async #advanceIfReadable(tail: TranscriptTail, emit: Emit): Promise<Growth> {
    try {
      this.#trouble.delete(tail.path);
      return await tail.advance(emit);
    } catch (error) {
      this.#trouble.set(tail.path, unreadable(tail.path, error).message);
      return 'none';
    }
  }

  async #findSubagents(parent: TranscriptTail): Promise<void> {
    for (const path of await parent.reader.subagentTranscripts()) {
      if (path === this.#own.path || this.#subagents.has(path)) continue;
      this.#subagents.set(path, new TranscriptTail(path, this.#format));
    }
  }

  async #findHistory(firstRecord: JsonObject, path: string): Promise<void> {
    const base = await this.#format.historyBase?.(firstRecord, path);
    if (!base || this.#thread.some((tail) => tail.path === base.path)) return;
    const first = base.path && (await firstRecordOf(base.path, this.#format).catch(() => undefined));
    if (!base.path || !first) {
      this.#trouble.set(`before ${path}`, `${path} continues a transcript that is gone, so its start is missing.`);
      return;
    }
    this.#thread.unshift(
      new TranscriptTail(base.path, this.#format, { endOffset: base.endOffset, distantEnd: this.#distantEnd }),
    );
    await this.#findHistory(first, base.path);
  }
}
