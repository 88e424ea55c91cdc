import type { Input, Terminal } from '../../terminal/terminal.ts';
import type { Keyboard } from '../keyboard.ts';
import type { Screen } from '../screen.ts';
import type { ReviewView } from '../view.ts';
import type { DialogOptions, ReviewActions, ReviewDialog } from './review-dialog.ts';

/** The one place where a review can be on show. It takes the keyboard for it, and gives it back. */
export class ReviewWindow {
  readonly #terminal: Terminal;
  readonly #keyboard: Keyboard;
  readonly #screen: Screen;
  readonly #actions: ReviewActions;
  #dialog?: ReviewDialog;

  constructor(terminal: Terminal, keyboard: Keyboard, screen: Screen, actions: ReviewActions) {
    this.#actions = actions;
    this.#terminal = terminal;
    this.#keyboard = keyboard;
    this.#screen = screen;
  }

  get isOpen(): boolean {
    return this.#dialog !== undefined;
  }

  view(): ReviewView | undefined {
    return this.#dialog?.view();
  }

  /** Rejects, with nothing left open, if the review cannot be drawn. `closed` closes it, even before it has opened. */
  async open({
    closed,
    ...wanted
  }: Omit<DialogOptions, keyof ReviewActions> & { closed?: AbortSignal }): Promise<void> {
    // The picker has a window too, and its first list must not wait for this.
    const { ReviewDialog } = await import('./review-dialog.ts');
    await this.#keyboard.pauseInTyping();
    if (closed?.aborted) return;
    // Whoever waits on a review that has to make way hears of it as of an Esc.
    await this.#dialog?.cancel();
    if (closed?.aborted) return;
    const options = { ...wanted, ...this.#actions };
    const dialog = new ReviewDialog(options, this.#terminal, this.#screen, (lastInput) => this.#closed(lastInput));
    this.#dialog = dialog;
    closed?.addEventListener('abort', () => dialog.close());
    // Nobody can mean a key for a review that they have not seen.
    this.#keyboard.giveTo(() => {});
    try {
      await this.#screen.painted();
    } catch (error) {
      dialog.close();
      // No key can have been meant for it.
      this.#keyboard.giveToAgent();
      throw error;
    }
    if (this.#dialog !== dialog) return;
    this.#keyboard.giveTo((input) => dialog.handle(input));
    dialog.startCountdown();
  }

  /** For a document that has changed. */
  refresh({ wantsBrief }: { wantsBrief: boolean }): void {
    if (wantsBrief) this.#dialog?.wantBrief();
    this.#screen.redraw();
  }

  handleMouse(input: Input): void {
    this.#dialog?.handle(input);
  }

  #closed(lastInput: Input | undefined): void {
    this.#dialog = undefined;
    // After a key, its repeats are stray. A review that closed by itself may have closed under the user's fingers.
    this.#keyboard.giveToAgent(
      (input) => lastInput?.type !== 'key' || (input.type === 'key' && ['enter', lastInput.name].includes(input.name)),
    );
    this.#screen.redraw();
  }
}
