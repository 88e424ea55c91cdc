import type { Route, SessionRef } from '../../../agents/agent-event.ts';
import { Failure } from '../../../platform/failure.ts';
import { message } from '../../../ui/messages.ts';
import type { SessionContext } from '../live/session-context.ts';

interface WayBack {
  session: SessionRef;
  route: Route;
  since: number;
  /** The user has been told that going back leaves later turns behind. */
  warned: boolean;
}

/** Takes the conversation back to how it was before the last reviewed handoff. */
export class Undo {
  readonly #context: SessionContext;
  #wayBack?: WayBack;

  constructor(context: SessionContext) {
    this.#context = context;
  }

  get isPossible(): boolean {
    return this.#wayBack !== undefined;
  }

  set(wayBack: Pick<WayBack, 'session' | 'route'> | undefined): void {
    this.#wayBack = wayBack && { ...wayBack, since: Date.now(), warned: false };
  }

  async perform(): Promise<void> {
    const { link, live, messages, agentName } = this.#context;
    const wayBack = this.#wayBack;
    if (!wayBack) throw new Failure('There is no handoff to undo.');
    if ((await link.status()) !== 'idle') throw new Failure(`${agentName} is not idle. Undo once it is.`);
    if (((await live.status()).lastReplyAt ?? 0) > wayBack.since && !wayBack.warned) {
      wayBack.warned = true;
      messages.say(message('warning', 'Undoing leaves the turns since the handoff behind. Press u again to undo.'));
      return;
    }
    await link.goBack(wayBack.session, wayBack.route, new AbortController().signal);
    this.#wayBack = undefined;
    messages.say(message('good', 'Undone: the conversation is as it was before the handoff.'));
  }
}
