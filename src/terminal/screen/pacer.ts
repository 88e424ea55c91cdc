/** Output that keeps coming is painted at about a display's rate. */
const STREAM_INTERVAL_MS = 16;
/** A frame that the agent marks as finished is worth showing sooner, so that none of sixty a second is lost. */
const FRAME_INTERVAL_MS = 4;
/** An agent that opens a frame and never closes it must not freeze the screen. */
const MAX_FRAME_MS = 250;
/** An echo may come in a few writes. */
const WRITES_PER_ECHO = 3;

/** Decides when to paint: at once after a pause or a key, at a steady rate in a flood, and never in mid-frame. */
export class Pacer {
  readonly #paint: () => void;
  #paintedAt = -Infinity;
  #frameOpenedAt?: number;
  #echoesDue = 0;
  #timer?: NodeJS.Timeout;
  #timerDueAt = Infinity;

  constructor(paint: () => void) {
    this.#paint = paint;
  }

  expectEcho(): void {
    this.#echoesDue = WRITES_PER_ECHO;
  }

  openFrame(): void {
    this.#frameOpenedAt ??= performance.now();
  }

  closeFrame(): void {
    this.#frameOpenedAt = undefined;
    this.#paintAfter(FRAME_INTERVAL_MS);
  }

  agentDrew(): void {
    this.#paintAfter(STREAM_INTERVAL_MS);
  }

  hostDrew(): void {
    this.#paintAfter(0);
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timerDueAt = Infinity;
  }

  #paintAfter(interval: number): void {
    const now = performance.now();
    const wait = this.#echoesDue > 0 ? 0 : interval;
    const dueAt = this.#frameOpenedAt === undefined ? this.#paintedAt + wait : this.#frameOpenedAt + MAX_FRAME_MS;
    if (dueAt <= now) {
      this.cancel();
      this.#echoesDue = Math.max(0, this.#echoesDue - 1);
      this.#frameOpenedAt = undefined;
      this.#paint();
      this.#paintedAt = performance.now();
    } else if (dueAt < this.#timerDueAt) {
      this.cancel();
      this.#timerDueAt = dueAt;
      this.#timer = setTimeout(() => this.#wake(), dueAt - now);
    }
  }

  #wake(): void {
    this.#timerDueAt = Infinity;
    this.#paintAfter(0);
  }
}
