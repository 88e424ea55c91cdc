import { vi } from 'vitest';

export const NATIVE_SUMMARY = 'Summary by the agent itself: some work on the cart.';

/** The model behind a test: it plays steps when it hears their cue, and remembers every request. */
export class ScriptedModel {
  requests = [];
  summary = NATIVE_SUMMARY;
  #cues = [];
  #steps = [];

  /** A step is a reply, a text to say, or a function that makes either from the request. Each cue plays once. */
  on(cue, ...steps) {
    this.#cues.push({ cue, steps });
  }

  script = async (request, hungUp) => {
    this.requests.push(request);
    if (request.kind === 'summary') return { say: this.summary };
    const heard = this.#cues.findIndex(({ cue }) => request.news.includes(cue));
    if (heard >= 0) this.#steps = this.#cues.splice(heard, 1)[0].steps;
    const step = this.#steps.shift() ?? 'Noted.';
    const reply = typeof step === 'function' ? await step(request, hungUp) : step;
    return typeof reply === 'string' ? { say: reply } : reply;
  };

  get summaries() {
    return this.requests.filter(({ kind }) => kind === 'summary');
  }

  /** The first turn from `from` on in which the model is newly told `text`. */
  hears(text, from = 0) {
    return vi.waitUntil(
      () => this.requests.slice(from).find(({ kind, news }) => kind === 'turn' && news.includes(text)),
      { timeout: 30_000, interval: 20 },
    );
  }
}
