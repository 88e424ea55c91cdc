import type { EventBody } from '../../../transcript/events.ts';

const IN_PLANS = /[\\/]plans[\\/]/;

/** Gemini records only the path of a plan that is put to the user, so its text is made from the edits of that file. */
export class PlanFiles {
  readonly #texts = new Map<string, string>();

  /** Gives the event back, with its text if it is a plan. */
  take(event: EventBody): EventBody {
    if (event.type === 'plan') return { ...event, text: this.#texts.get(event.path ?? '') ?? '' };
    if (event.type !== 'file-change' || !IN_PLANS.test(event.path) || !Array.isArray(event.diff)) return event;
    for (const { before, after } of event.diff) {
      this.#texts.set(event.path, before ? (this.#texts.get(event.path) ?? '').replaceAll(before, () => after) : after);
    }
    return event;
  }
}
