import { setTimeout as sleep } from 'node:timers/promises';
import { waitUntil } from '../../../src/platform/wait-until.ts';
import { AgentScreen } from '../agent-screen.ts';
import { KEY } from '../screen.ts';

/** For 30 ms after a letter, Gemini takes Enter for a line break. After a paste it does so until a timer has run. */
const FAST_RETURN_MS = 50;
const TAKEN_WITHIN_MS = 5000;

export class Screen extends AgentScreen {
  constructor(...args) {
    super(...args);
    this.terminal.onTitleChange((title) => {
      this.state = title.startsWith('◇') ? 'idle' : title.startsWith('✋') ? 'blocked' : 'working';
    });
  }

  get promptLine() {
    return this.lines.findLast((line) => /^ [>*] /.test(line)) ?? '';
  }

  get isBoxEmpty() {
    return this.promptLine.includes('Type your message');
  }

  async ready() {
    await this.until(() => this.isBoxEmpty && this.state === 'idle', 'Gemini to start');
    return this;
  }

  async type(text) {
    this.press(text);
    await this.until(() => this.promptLine.includes(text.slice(0, 70)), `"${text}" in the prompt box`);
  }

  /** A command gets a line break, since on its own line Enter may run a suggestion that lags behind the text. */
  async submit(text) {
    await this.until(() => this.isBoxEmpty, 'an empty prompt box');
    await this.type(text);
    if (text.startsWith('/')) this.press('\n');
    await sleep(FAST_RETURN_MS);
    // On a busy machine, it may read that Enter together with the last letter.
    const isInBox = () => this.text.includes('workspace (/directory)') && this.promptLine.includes(text.slice(0, 70));
    do {
      this.press(KEY.enter);
      await waitUntil(() => !isInBox(), AbortSignal.timeout(TAKEN_WITHIN_MS));
    } while (isInBox());
  }

  async quit() {
    await this.submit('/quit');
    return this.exited;
  }
}
