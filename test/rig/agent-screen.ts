import { setTimeout as sleep } from 'node:timers/promises';
import { KEY, Screen } from './screen.ts';

/** Between the presses of a key that may go unheard. */
const KEY_MS = 300;
export const IS_OLDER = process.env.TEST_AGENTS?.endsWith('older') === true;
const PROMPT_SIGNS = { claude: '❯', codex: '›' };

/** A screen with an agent on it, worked as a person would. */
export class AgentScreen extends Screen {
  /** What Codex last said of itself. */
  state = undefined;

  constructor(agent, command, args, options) {
    super(command, args, options);
    this.agent = agent;
    this.terminal.parser.registerOscHandler(7501, (report) => {
      this.state = /state=(\w+)/.exec(report)?.[1] ?? this.state;
      return true;
    });
  }

  /** What stands in the prompt box, with whatever lies to its right. */
  get promptLine() {
    return this.lines.findLast((line) => line.startsWith(PROMPT_SIGNS[this.agent])) ?? '';
  }

  async ready() {
    if (this.agent === 'claude') await this.until(() => this.promptLine, 'the prompt box');
    else await this.#trustHooks();
    return this;
  }

  async #trustHooks() {
    const asks = () => this.text.includes('Trust all and continue');
    // One that was given a prompt may be done before it is idle. An older one reports no state.
    const isReady = () =>
      ['idle', 'done'].includes(this.state) || (IS_OLDER && /model: +gpt/.test(this.text) && this.promptLine);
    await this.until(() => asks() || isReady(), 'Codex to start');
    if (!asks()) return;
    // Codex ignores keys for a moment after it shows a dialog. Going down past the last choice comes round again.
    await this.choose('Trust all');
    await this.until(() => !asks() && isReady(), 'Codex to be ready');
  }

  async type(text) {
    this.paste(text);
    await this.until(() => this.promptLine.includes(text.slice(0, 30)), `"${text}" in the prompt box`);
  }

  async submit(text) {
    await this.type(text);
    this.press(KEY.enter);
  }

  /** Sends a prompt, and waits until the turn has ended with `lastWords`. */
  async converse(prompt, lastWords) {
    await this.submit(prompt);
    await this.shows(lastWords);
    await this.idle();
  }

  idle() {
    if (this.state) return this.until(() => this.state !== 'working', 'the turn to end');
    return this.hides(/esc to interrupt/);
  }

  async review(command = '/compact') {
    await this.submit(command);
    await this.shows('Review handoff');
  }

  /** In the review: adds an item to the section on show. */
  async add(text) {
    this.press('a');
    this.paste(text);
    this.press(KEY.enter);
    await this.shows(/ {2}added\b/);
  }

  /** Leaves the review by `key`. */
  async leaveReview(key = KEY.enter) {
    this.press(key);
    await this.hides('Review handoff');
  }

  /** Moves to the pane, and presses keys there. */
  async inPane(...keys) {
    this.press(KEY.hotkey);
    await this.shows('? keys');
    this.press(...keys);
  }

  /** For a key that the agent may not be ready to hear. */
  pressUntil(key, condition, pause = KEY_MS) {
    return this.until(async () => {
      if (condition()) return true;
      this.press(key);
      await sleep(pause);
      return condition();
    }, String(condition));
  }

  /** Until Claude Code's prompt box takes keys. Slowly, since those that follow a review are dropped until they pause. */
  async awaitKeys() {
    const hasDot = () => /^❯\s\./.test(this.promptLine);
    await this.pressUntil('.', hasDot, 2 * KEY_MS);
    await this.pressUntil(KEY.ctrlU, () => !hasDot());
  }

  /** In a menu of the agent's: moves to the line that matches, and takes it. */
  async choose(line) {
    await this.shows(line);
    await this.pressUntil(KEY.down, () => new RegExp(`^ *[❯›] .*${line}`, 'm').test(this.text));
    this.press(KEY.enter);
  }

  async quit() {
    await this.submit('/exit');
    return this.exited;
  }
}
