import type { JsonObject } from '../../platform/json.ts';
import { concernsParent } from '../events.ts';
import { unreadable } from '../unreadable.ts';
import { identify } from './read-records.ts';
import type { SessionLabels, TranscriptFormat } from './transcript-format.ts';
import { type Emit, type Growth, type TailLimits, TranscriptTail } from './transcript-tail.ts';

/** A session can have hundreds of subagents. Those that have been quiet this long are looked at only now and then. */
const QUIET_MS = 60_000;
const SWEEP_MS = 5000;

/** Follows one session through all its files: the history that it forked from, its own, and its subagents'. */
export class SessionFollower {
  readonly format: TranscriptFormat;
  readonly #distantEnd?: TailLimits['distantEnd'];
  readonly #own: TranscriptTail;
  /** Oldest first, ending with the session's own file. */
  readonly #thread: TranscriptTail[];
  readonly #subagents = new Map<string, TranscriptTail>();
  readonly #trouble = new Map<string, string>();
  #sweptAt = 0;

  static async open(
    path: string,
    formats: readonly TranscriptFormat[],
    limits: Omit<TailLimits, 'endOffset'> = {},
  ): Promise<SessionFollower> {
    const { format, firstRecord } = await identify(path, formats);
    const follower = new SessionFollower(path, format, limits);
    await follower.#findHistory(firstRecord, path);
    return follower;
  }

  private constructor(path: string, format: TranscriptFormat, limits: Omit<TailLimits, 'endOffset'> = {}) {
    this.format = format;
    this.#own = new TranscriptTail(path, format, limits);
    this.#distantEnd = limits.distantEnd;
    this.#thread = [this.#own];
  }

  get sessionId(): string | undefined {
    return this.#own.reader.sessionId;
  }

  get directory(): string | undefined {
    return this.#own.reader.directory;
  }

  get labels(): SessionLabels {
    return this.#own.reader.labels;
  }

  get records(): number {
    return this.#own.records;
  }

  /** Whether this session holds, or builds on, the records of that one. */
  hasRead(sessionId: string): boolean {
    return this.#thread.some((tail) => tail.reader.sessionId === sessionId);
  }

  notices(): string[] {
    return [
      ...this.#trouble.values(),
      ...[...this.#thread, ...this.#subagents.values()].flatMap((tail) => tail.notices()),
    ];
  }

  async advance(emit: Emit): Promise<Growth> {
    const growths: Growth[] = [];
    for (const tail of this.#thread) {
      growths.push(await (tail === this.#own ? tail.advance(emit) : this.#advanceIfReadable(tail, emit)));
      await this.#findSubagents(tail);
    }
    const sweeps = growths.includes('grew') || Date.now() - this.#sweptAt > SWEEP_MS;
    if (sweeps) this.#sweptAt = Date.now();
    // The map grows as it is walked, so that subagents' own subagents are read too.
    for (const tail of this.#subagents.values()) {
      if (!sweeps && Date.now() - (tail.modifiedAt ?? Date.now()) > QUIET_MS) continue;
      const growth = await this.#advanceIfReadable(
        tail,
        (event) => concernsParent(event) && emit({ ...event, isAside: true }),
      );
      if (growth === 'grew') await this.#findSubagents(tail);
      growths.push(growth);
    }
    return growths.includes('replaced') ? 'replaced' : growths.includes('grew') ? 'grew' : 'none';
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
      this.#subagents.set(path, new TranscriptTail(path, this.format));
    }
  }

  async #findHistory(firstRecord: JsonObject, path: string): Promise<void> {
    const base = await this.format.historyBase?.(firstRecord, path);
    if (!base || this.#thread.some((tail) => tail.path === base.path)) return;
    const opened = base.path && (await identify(base.path, [this.format]).catch(() => undefined));
    if (!base.path || !opened) {
      this.#trouble.set(`before ${path}`, `${path} continues a transcript that is gone, so its start is missing.`);
      return;
    }
    this.#thread.unshift(
      new TranscriptTail(base.path, this.format, { endOffset: base.endOffset, distantEnd: this.#distantEnd }),
    );
    await this.#findHistory(opened.firstRecord, base.path);
  }
}
