import type { Effect, Event, Policy } from '../../lifecycle/events.ts';
import { enterInLedger } from '../../lifecycle/ledger.ts';
import type { Host } from '../../lifecycle/lifecycle.ts';
import { logHookTrouble } from '../../store/hook-log.ts';
import type { HookContext } from './hook-session.ts';
import { opening } from './opening.ts';

/** Performs the lifecycle's effects in a hook's process. Most calls need no transcript, so what reads one loads late. */
export class HookHost implements Host {
  /** For the user. */
  notice?: string;
  readonly #context: HookContext;

  constructor(context: HookContext) {
    this.#context = context;
  }

  policy(): Policy {
    const { agent, limits, settings } = this.#context;
    const { onAuto, onClear, review } = settings;
    return { onAuto, onClear, review, limits, agentName: agent.name, canReview: false };
  }

  async perform(effect: Effect): Promise<Event | undefined> {
    const context = this.#context;
    const { session } = context.stored;
    enterInLedger(effect);
    switch (effect.do) {
      case 'keep':
        return void (await (await import('./handoffs.ts')).keep(context, session, effect.occasion));
      case 'compose': {
        const { supplement, background } = await import('./handoffs.ts');
        const delivery = await (effect.purpose === 'supplement' ? supplement : background)(context);
        return delivery && { name: 'composed', delivery };
      }
      case 'read-back':
        return (await import('./handoffs.ts')).readBack(context, effect);
      case 'continue-from':
        return void (await import('./handoffs.ts')).continueFrom(session, effect.session, effect.isBackground);
      case 'recall': {
        // The skill that a farewell asks for is installed with the hooks.
        if (effect.prompt !== undefined) return undefined;
        const { text, notice } = await opening(context);
        this.notice = notice;
        return text ? { name: 'recalled', text } : undefined;
      }
      case 'tell':
        return void (effect.notice?.tone === 'warning' && logHookTrouble(effect.notice.text));
      case 'log':
        return void logHookTrouble(effect.text);
      default:
        return undefined;
    }
  }
}
