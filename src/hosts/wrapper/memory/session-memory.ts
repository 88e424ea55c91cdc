import { projectAt } from '../../../git/project.ts';
import { endSession } from '../../../memory/end-session.ts';
import { isFarewell } from '../../../memory/farewell.ts';
import { headlineOf } from '../../../memory/memo.ts';
import { openingContext, openingNotice } from '../../../memory/opening.ts';
import { placeName, type RecalledMemory, recall } from '../../../memory/recall.ts';
import { skillInstructions } from '../../../memory/skill.ts';
import { MemoryStore, type Report } from '../../../memory/store.ts';
import { messageOf } from '../../../platform/failure.ts';
import { ageOf } from '../../../text/wording.ts';
import { message } from '../../../ui/messages.ts';
import { page } from '../../../ui/pane/pane-dialog.ts';
import type { PaneList, PaneListEntry } from '../../../ui/pane/pane-list.ts';
import type { SessionContext } from '../live/session-context.ts';
import { OfferedLessons } from './offered-lessons.ts';

/** What the running conversation starts with, and what it leaves for the next. */
export class SessionMemory {
  readonly #context: SessionContext;
  readonly #store: MemoryStore;
  readonly #lessons: OfferedLessons;
  readonly #warn: Report;
  #recalled?: RecalledMemory;
  #openedAt = Date.now();

  constructor(context: SessionContext) {
    this.#context = context;
    this.#store = new MemoryStore(context.settings);
    this.#lessons = new OfferedLessons(context, this.#store, projectAt(context.project));
    this.#warn = (problem) => context.messages.say(message('warning', problem));
  }

  get #isOn(): boolean {
    return this.#context.settings.memory === 'on';
  }

  /** Fills the pane at launch: Codex starts its session only with the first prompt. */
  preview(): void {
    if (!this.#isOn) return;
    this.#recall();
    this.#lessons.follow();
  }

  /** Call before the live session is switched, and not for one that a handoff continues. */
  async leave(): Promise<void> {
    await this.remember(this.#warn);
    this.#openedAt = Date.now();
    this.#recalled = undefined;
  }

  /** What a new session starts with. */
  opening(): string | undefined {
    if (!this.#isOn) return undefined;
    const recalled = this.#recall();
    const text = openingContext(recalled);
    if (text !== undefined && recalled.problems.length === 0) {
      this.#context.messages.announce(message('plain', openingNotice(recalled) ?? ''));
    }
    return text;
  }

  cuedBy(prompt: string): string | undefined {
    return this.#isOn && isFarewell(prompt) ? skillInstructions() : undefined;
  }

  /** Leaves the live conversation's state in the store. Never rejects. */
  async remember(report: Report): Promise<void> {
    const { live } = this.#context;
    if (!this.#isOn || !live.conversation) return;
    try {
      const status = await live.status();
      // The user has deleted it, or put it away.
      if (status.isLost) return;
      // A session that was only reopened has nothing newer to say than the last one here.
      if ((status.lastReplyAt ?? Number.POSITIVE_INFINITY) < this.#openedAt || status.activity === 0) return;
      await endSession(this.#store, { handoff: await live.annotated(), status }, report);
    } catch (error) {
      report(messageOf(error));
    }
  }

  lists(): PaneList[] {
    const { shards = [], lessons } = this.#recalled ?? {};
    const entries = shards.map(({ tier, agent, updatedAt, stale, elsewhere, body }): PaneListEntry => {
      const name =
        tier === 'shared' ? `Shared by ${agent}` : elsewhere ? `From ${placeName(elsewhere)}` : 'Last session';
      const whose = tier === 'shared' ? `${agent}: ` : elsewhere ? `(other ${elsewhere.type}) ` : '';
      return {
        id: `memory ${name}`,
        marker: ageOf(Date.parse(updatedAt), Date.now()).padStart(3),
        text: `${stale ? '(stale) ' : ''}${whose}${headlineOf({ body })}`,
        open: () => page(name, body),
      };
    });
    if (lessons)
      entries.push({ id: 'memory lessons', marker: '   ', text: 'MEMORY.md', open: () => page('MEMORY.md', lessons) });
    return [{ title: 'Memory', entries }, this.#lessons.list()];
  }

  #recall(): RecalledMemory {
    const { live, project } = this.#context;
    // Since the launch the branch may have changed, or the agent may have made a worktree to work in.
    this.#recalled = recall(this.#store, projectAt(live.conversation?.session.directory ?? project));
    if (this.#recalled.problems.length > 0) this.#warn(this.#recalled.problems.slice(0, 3).join(' '));
    return this.#recalled;
  }
}
