import { Failure } from '../../platform/failure.ts';
import type { HandoffOptions } from '../../settings/handoff-options.ts';
import type { Entry } from '../entry.ts';
import { projectOf } from '../projects.ts';
import { basisOf, Digester } from '../record/digester.ts';
import { type Digest, peekDigest, readDigest } from '../record/digests.ts';
import { type RecordedTurn, turnsIn } from '../record/turn-record.ts';
import type { Located } from './locate.ts';
import { WholeSteps } from './whole-steps.ts';

interface State {
  digest: Digest;
  /** For as long as the transcript can be read. */
  whole?: WholeSteps;
}

/** One session's turns: from its digest if that is up to date or all that is left, and otherwise from its transcript. */
export class RecordedTurns {
  readonly located: Located;
  readonly #options: HandoffOptions;
  #digester?: Digester;
  #state?: State;

  constructor(located: Located, options: HandoffOptions) {
    this.located = located;
    this.#options = options;
  }

  get digest(): Digest {
    if (!this.#state) throw new Error('the session has not been read');
    return this.#state.digest;
  }

  get entry(): Entry {
    const { entry } = this.digest;
    return entry.project ? entry : { ...entry, project: projectOf(entry.directory) };
  }

  get hasTranscript(): boolean {
    return this.#state?.whole !== undefined;
  }

  async catchUp(): Promise<void> {
    const { key, transcript } = this.located;
    if (!transcript) {
      this.#state = { digest: readDigest(key) };
      return;
    }
    const basis = basisOf(transcript, this.#options);
    if (this.#state?.digest.basis === basis) return;
    const kept = peekDigest(key);
    try {
      const digest = kept?.basis === basis ? kept : await this.#digestAnew(kept);
      this.#state = { digest, whole: new WholeSteps(digest, transcript.source) };
    } catch (error) {
      // A transcript that has been damaged does not take with it what we had read of it.
      if (!kept) throw error;
      this.#state = { digest: readDigest(key) };
    }
  }

  async read(from: number, to: number): Promise<RecordedTurn[]> {
    const turns = [...turnsIn(this.digest.record, from, to)];
    return this.#state?.whole?.restore(turns) ?? turns;
  }

  async #digestAnew(kept: Digest | undefined): Promise<Digest> {
    const { transcript } = this.located;
    this.#digester ??= transcript && new Digester(transcript, this.#options);
    const digest = await this.#digester?.digest(kept?.entry);
    if (!digest) throw new Failure(`No conversation has begun in ${transcript?.file.location}.`);
    return digest;
  }
}
