import { AgentScreen } from '../agent-screen.ts';
import { KEY } from '../screen.ts';

export class Screen extends AgentScreen {
  /** The box has a bar down its left, and a half block under that. */
  get promptLine() {
    const end = this.lines.findLastIndex((line) => line.includes('╹'));
    const top = this.lines.findLastIndex((line, row) => row < end && !line.includes('┃'));
    return end < 0 ? '' : this.lines.slice(top + 1, end).join('\n');
  }

  async ready() {
    await this.until(() => this.promptLine.includes('Scripted'), 'the prompt box');
    return this;
  }

  /** Enter runs the command that its list has chosen, which may lag behind the box. */
  async submit(text) {
    await this.type(text);
    if (/^\/\w+$/.test(text)) await this.shows(new RegExp(`┃ ${text} {2,}\\w`));
    this.press(KEY.enter);
  }

  idle() {
    return this.hides(/esc (again to )?interrupt/);
  }
}
