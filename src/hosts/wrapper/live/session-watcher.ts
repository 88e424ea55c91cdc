import type { SessionRef } from '../../../agents/agent-event.ts';
import { type GitState, readGitState } from '../../../git/git-state.ts';
import type { Snapshot } from '../../../handoff/edits/annotations.ts';
import type { Emphasis } from '../../../handoff/facts/emphasis.ts';
import { HandoffTracker } from '../../../handoff/tracker.ts';
import type { HandoffOptions } from '../../../settings/handoff-options.ts';
import type { SessionSource } from '../../../transcript/session-source.ts';

/** The working tree can change without the transcript, and asking git costs several processes. */
const GIT_QUIET_MS = 60_000;
const GIT_BUSY_MS = 1000;

export interface Subject {
  agent: string;
  session: SessionRef;
  earlier: string[];
  undone: string[];
}

/** Follows one session's transcript and working tree. */
export class SessionWatcher {
  readonly #tracker: HandoffTracker;
  readonly #directory: string;
  #git?: { state: GitState; at: number; behindTranscript: boolean };
  #snapshot?: Snapshot;
  #queue: Promise<unknown> = Promise.resolve();

  constructor({ agent, session, earlier, undone }: Subject, sources: SessionSource[], options: HandoffOptions) {
    const { id: sessionId, transcript, directory } = session;
    this.#directory = directory;
    this.#tracker = new HandoffTracker({
      transcript,
      earlier,
      undone,
      sources,
      options,
      live: { agent, sessionId, directory },
    });
  }

  /** Resolves to the very same object for as long as nothing has changed. `exact` never settles for an old git state. */
  read(care: 'exact' | 'recent'): Promise<Snapshot> {
    const snapshot = this.#queue.then(() => this.#read(care));
    this.#queue = snapshot.catch(() => {});
    return snapshot;
  }

  /** The handoff as last read, with what the user has asked of its log. */
  withEmphasis(snapshot: Snapshot, emphasis: Emphasis): Snapshot {
    return this.#git
      ? { handoff: this.#tracker.handoff(this.#git.state, emphasis), status: this.#tracker.status() }
      : snapshot;
  }

  redact(text: string): string {
    return this.#tracker.redact(text);
  }

  async #read(care: 'exact' | 'recent'): Promise<Snapshot> {
    let changed = await this.#tracker.catchUp();
    if (changed && this.#git) this.#git.behindTranscript = true;
    const maxAge = care === 'exact' ? 0 : this.#git?.behindTranscript ? GIT_BUSY_MS : GIT_QUIET_MS;
    if (!this.#git || Date.now() - this.#git.at >= maxAge) {
      const state = await readGitState(this.#directory);
      changed ||= JSON.stringify(state) !== JSON.stringify(this.#git?.state);
      this.#git = { state, at: Date.now(), behindTranscript: false };
    }
    if (changed || !this.#snapshot) {
      this.#snapshot = { handoff: this.#tracker.handoff(this.#git.state), status: this.#tracker.status() };
    }
    return this.#snapshot;
  }
}
