import type { Bytes } from '../../text/bytes.ts';
import { hasText } from './scanner.ts';

/** A screen comes in several writes, and closer together than this. */
const PAUSE_MS = 30;

/** Tells when a program that is starting has shown some text, and then paused. */
export class FirstScreen {
  #finish = (): void => {};
  #pause?: NodeJS.Timeout;
  #isDrawn = false;
  readonly drawn = new Promise<void>((resolve) => {
    this.#finish = resolve;
  });

  follow(output: Bytes): void {
    if (this.#isDrawn || !(this.#pause || hasText(output))) return;
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => {
      this.#isDrawn = true;
      this.#finish();
    }, PAUSE_MS);
  }
}
