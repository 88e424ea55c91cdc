import { waitUntil } from '../../delivery/wait-until.ts';
import { Failure } from '../../failure.ts';
import type { AgentKeyboard } from '../agent.ts';

const ENTER = '\r';
const BACKSPACE = '\x7f';
/** Ctrl+S puts a draft aside, and Claude Code brings it back after the next submit. It has one slot. */
const STASH = '\x13';
const REDRAW_MS = 2000;

const isRule = (line: string): boolean => line.startsWith('──');
/** The box wraps and indents what it holds. */
const squeezed = (text: string): string => text.replace(/\s/g, '');

/** Types into Claude Code's prompt box, for when the mod cannot act. Enter is sent only on our own text, seen there. */
export class PromptBox {
  readonly #keyboard: AgentKeyboard;
  readonly #status: () => Promise<string | undefined>;

  constructor(keyboard: AgentKeyboard, status: () => Promise<string | undefined>) {
    this.#keyboard = keyboard;
    this.#status = status;
  }

  async submit(text: string, signal: AbortSignal): Promise<void> {
    if ((await this.#status()) === undefined) throw new Failure('Claude Code does not say whether it is idle.');
    if (!(await waitUntil(() => this.#isIdle(), signal))) return;
    await this.#keyboard.withInputHeld(async () => {
      const stashed = await this.#putDraftAside();
      this.#keyboard.pasteToAgent(text);
      if ((await this.#comesToShow(text)) && (await this.#isIdle()) && !signal.aborted) {
        this.#keyboard.sendToAgent(ENTER);
        await waitUntil(() => this.#content() !== squeezed(text), AbortSignal.timeout(REDRAW_MS));
        return;
      }
      if (this.#content() === squeezed(text)) {
        this.#keyboard.sendToAgent(BACKSPACE.repeat([...text].length));
        if (stashed && (await this.#comesToShow(''))) this.#keyboard.sendToAgent(STASH);
      }
      throw new Failure('Claude Code was not ready for it.');
    });
  }

  /** Leaves the text for the user to send. */
  async paste(text: string): Promise<void> {
    if (this.#content() === undefined || (await this.#status()) === 'waiting') {
      throw new Failure("Claude Code's prompt box is not open.");
    }
    this.#keyboard.pasteToAgent(text);
  }

  async #isIdle(): Promise<boolean> {
    return (await this.#status()) === 'idle';
  }

  async #putDraftAside(): Promise<boolean> {
    if (!(await waitUntil(() => this.#content() !== undefined, AbortSignal.timeout(REDRAW_MS)))) {
      throw new Failure("Claude Code's prompt box is not open.");
    }
    if (this.#content() === '') return false;
    if (this.#keyboard.agentScreen().lines.some((line) => /› stashed/i.test(line))) {
      throw new Failure('The prompt box holds a draft, and another is stashed.');
    }
    this.#keyboard.sendToAgent(STASH);
    if (!(await this.#comesToShow(''))) throw new Failure('The prompt box holds a draft.');
    return true;
  }

  #comesToShow(text: string): Promise<boolean> {
    return waitUntil(() => this.#content() === squeezed(text), AbortSignal.timeout(REDRAW_MS));
  }

  /** What stands between the box's two rules, or nothing when a dialog or another view has taken its place. */
  #content(): string | undefined {
    const { lines } = this.#keyboard.agentScreen();
    const bottom = lines.findLastIndex(isRule);
    const top = lines.findLastIndex((line, row) => row < bottom && isRule(line));
    if (top < 0 || !/^[❯>!]/.test(lines[top + 1] ?? '')) return undefined;
    const typed = this.#keyboard.agentScreen({ withoutDim: true }).lines.slice(top + 1, bottom);
    return squeezed(typed.join('').replace(/^[❯>]/, ''));
  }
}
