import { readFile } from 'node:fs/promises';
import type { SessionRef } from '../../../agents/agent-event.ts';
import { type GitState, readGitState } from '../../../git/git-state.ts';
import type { Snapshot } from '../../../handoff/edits/annotations.ts';
import type { Emphasis } from '../../../handoff/facts/emphasis.ts';
import { renderInstructions } from '../../../handoff/render/instructions.ts';
import { HandoffTracker } from '../../../handoff/tracker.ts';
import { safeText } from '../../../secrets/redact.ts';
import type { HandoffOptions } from '../../../settings/handoff-options.ts';
import type { LastMessage, SessionSource } from '../../../transcript/session-source.ts';

/** The working tree can change without the transcript, and asking git costs several processes. */
const GIT_QUIET_MS = 60_000;
const GIT_BUSY_MS = 1000;

export interface Subject {
  agent: string;
  session: SessionRef;
  earlier: string[];
  undone: string[];
  lastMessage: LastMessage;
}

/** Both `exact` and `sure` make sure of the branch, and `exact` never settles for an old git state either. */
export type Care = 'exact' | 'sure' | 'recent';

/** Follows one session's transcript and working tree. */
export class SessionWatcher {
  lastMessage: LastMessage;
  readonly #tracker: HandoffTracker;
  readonly #directory: string;
  #git?: { state: GitState; at: number; behindTranscript: boolean };
  #snapshot?: Snapshot;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    { agent, session, earlier, undone, lastMessage }: Subject,
    sources: SessionSource[],
    options: HandoffOptions,
  ) {
    const { id: sessionId, transcript, directory } = session;
    this.lastMessage = lastMessage;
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

  /** Resolves to the very same object for as long as nothing has changed. */
  read(care: Care): Promise<Snapshot> {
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

  /** A plan is edited where it lies, so it is read from there. */
  async instructions(): Promise<string | undefined> {
    const planIn = (path: string): Promise<string> => readFile(path, 'utf8').then(safeText, () => '');
    const loaded = this.#tracker.instructions();
    return renderInstructions(
      await Promise.all(
        loaded.map(async (each) => (each.kind === 'plan' ? { ...each, text: await planIn(each.name) } : each)),
      ),
    );
  }

  async #read(care: Care): Promise<Snapshot> {
    let changed = await this.#tracker.catchUp(care === 'recent' ? undefined : this.lastMessage);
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
