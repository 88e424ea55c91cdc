import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../platform/failure.ts';
import { waitUntil } from '../../platform/wait-until.ts';
import type { AgentKeyboard } from '../agent.ts';
import type { AgentStatus } from './agent-link.ts';

const ENTER = '\r';
const BACKSPACE = '\x7f';
const REDRAW_MS = 2000;

/** A box wraps and indents what it holds. */
const squeezed = (text: string): string => text.replace(/\s/g, '');

export const isRule = (line: string): boolean => line.startsWith('──');

export interface BoxPlace {
  top: number;
  end: number;
  /** Its first column, if something else stands beside it. */
  left?: number;
}

/** How one agent's prompt box looks and works. */
export interface BoxShape {
  agentName: string;
  /** The rows that the box fills, or nothing when a dialog or another view has taken its place. */
  locate(lines: readonly string[]): BoxPlace | undefined;
  /** What stands before the text, if it is not an arrow in the first column. */
  sign?: RegExp;
  /** What an empty box says, without white space, if that is not dim. A box that says nothing may hold line breaks. */
  placeholder?: RegExp;
  /** For an agent that takes an Enter just after a paste for a part of it. */
  pasteSettlesMs?: number;
  /** A key that puts a draft aside until after the next submit. */
  stash?: { key: string; isTaken(lines: readonly string[]): boolean };
}

/** Types into an agent's prompt box. Enter is sent only on our own text, seen there alone. */
export class PromptBox {
  readonly #shape: BoxShape;
  readonly #keyboard: AgentKeyboard;
  readonly #status: () => Promise<AgentStatus | undefined>;

  constructor(shape: BoxShape, keyboard: AgentKeyboard, status: () => Promise<AgentStatus | undefined>) {
    this.#shape = shape;
    this.#keyboard = keyboard;
    this.#status = status;
  }

  /** What is typed in the box, without its white space. */
  get content(): string | undefined {
    const rows = this.#shape.locate(this.#keyboard.agentScreen().lines);
    if (!rows) return undefined;
    const { lines } = this.#keyboard.agentScreen({ withoutDim: true });
    const typed = lines.slice(rows.top, rows.end).map((line) => line.slice(rows.left));
    const { sign = /^[❯›>]/, placeholder } = this.#shape;
    const content = squeezed(typed.join('').replace(sign, ''));
    if (!placeholder) return content;
    return placeholder.test(content) ? '' : content || undefined;
  }

  /** False if the signal aborted before the agent was free. */
  async submit(text: string, signal: AbortSignal): Promise<boolean> {
    const { agentName, stash, pasteSettlesMs } = this.#shape;
    if ((await this.#status()) === undefined) throw new Failure(`${agentName} does not say whether it is idle.`);
    if (!(await waitUntil(() => this.#isIdle(), signal))) return false;
    return this.#keyboard.withInputHeld(async () => {
      const stashed = await this.#putDraftAside();
      this.#keyboard.pasteToAgent(text);
      if ((await this.#comesToShow(text)) && (await this.#mayEnter(text, signal))) {
        const isTaken = await this.#enter(text);
        // A busy machine can stretch that moment, and the first Enter has then made a line break.
        if (!isTaken && pasteSettlesMs && (await this.#mayEnter(text, signal))) await this.#enter(text);
        return true;
      }
      if (this.content === squeezed(text)) {
        this.#keyboard.sendToAgent(BACKSPACE.repeat([...text].length));
        if (stash && stashed && (await this.#comesToShow(''))) this.#keyboard.sendToAgent(stash.key);
      }
      throw new Failure(`${agentName} was not ready for it.`);
    });
  }

  /** Leaves the text for the user to send. */
  async paste(text: string): Promise<void> {
    if (this.content === undefined || (await this.#status()) === 'waiting') throw this.#notOpen();
    this.#keyboard.pasteToAgent(text);
  }

  async #mayEnter(text: string, signal: AbortSignal): Promise<boolean> {
    const { pasteSettlesMs } = this.#shape;
    if (pasteSettlesMs) await sleep(pasteSettlesMs);
    return (await this.#comesToShow(text)) && (await this.#isIdle()) && !signal.aborted;
  }

  #enter(text: string): Promise<boolean> {
    this.#keyboard.sendToAgent(ENTER);
    return waitUntil(() => this.content !== squeezed(text), AbortSignal.timeout(REDRAW_MS));
  }

  async #isIdle(): Promise<boolean> {
    return (await this.#status()) === 'idle';
  }

  async #putDraftAside(): Promise<boolean> {
    const { stash, placeholder } = this.#shape;
    // In the middle of a redraw, an earlier prompt can pass for a draft.
    if (placeholder && (await this.#comesToShow(''))) return false;
    if (!(await waitUntil(() => this.content !== undefined, AbortSignal.timeout(REDRAW_MS)))) throw this.#notOpen();
    if (this.content === '') return false;
    if (stash && !stash.isTaken(this.#keyboard.agentScreen().lines)) {
      this.#keyboard.sendToAgent(stash.key);
      if (await this.#comesToShow('')) return true;
    }
    throw new Failure('Your draft is in the prompt box, and stays there.');
  }

  #comesToShow(text: string): Promise<boolean> {
    return waitUntil(() => this.content === squeezed(text), AbortSignal.timeout(REDRAW_MS));
  }

  #notOpen(): Failure {
    return new Failure(`${this.#shape.agentName}'s prompt box is not open.`);
  }
}
