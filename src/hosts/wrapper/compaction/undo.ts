import type { Route, SessionRef } from '../../../agents/agent-event.ts';
import { type KeptBrief, NO_BRIEF } from '../../../handoff/edits/brief.ts';
import { Journal } from '../../../handoff/edits/journal.ts';
import type { Item, Marks } from '../../../handoff/model.ts';
import type { NoWayBack } from '../../../lifecycle/events.ts';
import { Failure } from '../../../platform/failure.ts';
import { message } from '../../../ui/messages.ts';
import type { SessionContext } from '../live/session-context.ts';

interface WayBack {
  session: SessionRef;
  route: Route;
  since: number;
  /** How things stood at the handoff. */
  before: { marks: Marks; brief?: KeptBrief; itemIds: Promise<Set<string>> };
  /** The user has been told that going back leaves later turns behind. */
  warned: boolean;
}

const WHY_NOT: Record<NoWayBack | 'undone' | 'earlier-launch' | 'own-summary', (agentName: string) => string> = {
  'compacted-automatically': (agent) => `${agent} has compacted by itself, and cannot go back past that.`,
  'own-summary': (agent) => `${agent} wrote its own summary, and only a handoff can be undone.`,
  'left-session': (agent) => `you have moved to another conversation. ${agent}'s /resume goes back.`,
  'earlier-launch': () => 'the last handoff was not reviewed in this launch.',
  undone: () => 'only the last handoff can be undone, and it has been.',
};

/** Takes the conversation back to how it was before the last reviewed handoff. */
export class Undo {
  readonly #context: SessionContext;
  #wayBack?: WayBack | keyof typeof WHY_NOT;

  constructor(context: SessionContext) {
    this.#context = context;
  }

  get isPossible(): boolean {
    return typeof this.#wayBack === 'object';
  }

  set(wayBack: Pick<WayBack, 'session' | 'route'> | NoWayBack): void {
    const { live } = this.#context;
    if (typeof wayBack === 'string') {
      // Every launch begins by entering a session, which takes no way back from anybody.
      this.#wayBack = wayBack === 'left-session' && !this.isPossible ? undefined : wayBack;
      return;
    }
    const { marks = [], brief } = live.conversation?.journal ?? {};
    const items = live.annotated().then(
      ({ items }) => items,
      (): Item[] => [],
    );
    const itemIds = items.then((all) => new Set(all.map(({ id }) => id)));
    this.#wayBack = { ...wayBack, since: Date.now(), before: { marks: new Map(marks), brief, itemIds }, warned: false };
  }

  async perform(): Promise<void> {
    const { link, live, messages, agentName } = this.#context;
    const wayBack = this.#wayBack;
    if (typeof wayBack !== 'object') throw new Failure(this.#whyNot(wayBack));
    if ((await link.status()) !== 'idle') throw new Failure(`${agentName} is not idle. Undo once it is.`);
    await link.awaitLastReply?.();
    if (((await live.status()).lastReplyAt ?? 0) > wayBack.since && !wayBack.warned) {
      wayBack.warned = true;
      messages.say(message('warning', 'Undoing leaves the turns since the handoff behind. Press u again to undo.'));
      return;
    }
    const { session, journal } = live.requireConversation();
    const { kept, lost } = await marksSince(wayBack, journal);
    if (session.id !== wayBack.session.id) {
      // First, because its journal is read as soon as the agent is back there.
      const resumed = Journal.ofSession(wayBack.session.id);
      resumed.noteUndone(session.transcript);
      resumed.changeMarks({ set: kept, unset: [] });
    }
    await link.goBack(wayBack.session, wayBack.route, new AbortController().signal);
    this.#wayBack = 'undone';
    if (session.id === wayBack.session.id) {
      journal.changeMarks({ set: [], unset: lost.map(({ id }) => id) });
      if (journal.brief !== wayBack.before.brief) journal.keepBrief(wayBack.before.brief ?? NO_BRIEF);
    }
    messages.say(message('good', 'Undone: the conversation is as it was before the handoff. Files stay as they are.'));
  }

  #whyNot(known: keyof typeof WHY_NOT | undefined): string {
    const { live, agentName } = this.#context;
    const { summary, received = [] } = live.overview?.session?.status ?? {};
    const reason = known ?? (summary ? 'own-summary' : received.length > 0 && 'earlier-launch');
    return reason ? `Cannot undo: ${WHY_NOT[reason](agentName)}` : 'There is no handoff to undo.';
  }
}

/** What the user typed, or did to an older item, outlasts an undo. A mark on something of the undone turns goes with them. */
async function marksSince({ before }: WayBack, { marks }: Journal): Promise<{ kept: Item[]; lost: Item[] }> {
  const older = await before.itemIds;
  const made = [...marks.values()].filter((mark) => mark !== before.marks.get(mark.id));
  const lasts = ({ id, origin, source }: Item): boolean => older.has(id) || (origin === 'added' && !source);
  return { kept: made.filter(lasts), lost: made.filter((mark) => !lasts(mark)) };
}
