import type { Beginning } from '../../../agents/link/agent-link.ts';
import { listArchive, readSavedHandoff, saveHandoff } from '../../../lifecycle/archive.ts';
import { composeHandover, keepRolling } from '../../../lifecycle/compose.ts';
import { takeUnfinished } from '../../../lifecycle/launches.ts';
import { message } from '../../../ui/messages.ts';
import { attachToNextPrompt } from '../commands/add-to-conversation.ts';
import type { SessionContext } from '../live/session-context.ts';

/** A handoff that was armed longer ago than this is offered, but does not go by itself. */
const ARMED_FOR_MS = 86_400_000;

/** Brings back what would otherwise be gone: after the user's own /clear, a quit with a handoff armed, or a crash. */
export class Restoration {
  readonly #context: SessionContext;
  #lastCleared?: string;
  #wasResumed = false;
  #drop?: { afterClear: boolean; drop(): void };

  constructor(context: SessionContext) {
    this.#context = context;
  }

  /** Call while the cleared conversation is still the live one. */
  async cleared(): Promise<void> {
    const { live, link, settings, project, receipts } = this.#context;
    const previous = live.conversation;
    if (!previous || previous.session.id === this.#lastCleared) return;
    this.#lastCleared = previous.session.id;
    if ((await live.status()).activity === 0) return;
    const handoff = await live.annotated();
    const handover = composeHandover(handoff, { purpose: 'background', settings, capacity: link.capacity });
    keepRolling(handoff, settings, 'clear');
    saveHandoff(project, { ...handover, handoff, savedAt: new Date().toISOString(), unreviewed: true });
    live.refreshArchive();
    if (settings.onClear === 'off') return;
    receipts.arm(handover, previous.session.id);
    this.#drop?.drop();
    const drop = attachToNextPrompt(this.#context, handover, {
      notice: 'The cleared work goes with your next prompt.',
      onRelease: () => live.continueFrom(previous),
    });
    this.#drop = { afterClear: true, drop };
  }

  /** Call before the live session is switched. */
  async sessionStarting(how: Beginning): Promise<void> {
    this.#wasResumed ||= how === 'resumed';
    if (how === 'cleared') await this.cleared();
    else if (how === 'resumed' || (how === 'new' && this.#drop?.afterClear)) this.#drop?.drop();
  }

  /** Picks up what the last launches in this project left unfinished. */
  async recover(): Promise<void> {
    const { project, live, messages, receipts, settings, link } = this.#context;
    // Oldest first, so that the newest ends up at the head of the archive.
    for (const { session, armed, updatedAt } of takeUnfinished(project).reverse()) {
      const entry = armed && (await listArchive(project, 100)).find(({ id }) => id === armed);
      if (entry && Date.now() - updatedAt < ARMED_FOR_MS && !this.#wasResumed) {
        const { id, text, handoff } = await readSavedHandoff(entry.path);
        receipts.arm({ id, text }, handoff.origin.sessionId);
        this.#drop?.drop();
        const notice = 'Your last handoff goes with your next prompt.';
        this.#drop = { afterClear: false, drop: attachToNextPrompt(this.#context, { id, text }, { notice }) };
        continue;
      }
      const handoff = entry ? undefined : session && (await live.readPast(session.transcript).catch(() => undefined));
      if (handoff) {
        const handover = composeHandover(handoff, { purpose: 'continue', settings, capacity: link.capacity });
        saveHandoff(project, { ...handover, handoff, savedAt: new Date().toISOString(), unreviewed: true });
        live.refreshArchive();
      }
      if (entry || handoff) {
        messages.say(message('warning', "The last session here was cut short. Its handoff is in the pane's archive."));
      }
    }
  }
}
