import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { AgentScreen } from '../agent-screen.ts';

/** Where `npm run agents` puts one, if ours is too old for pi. */
const NEWER_NODE = resolve('test/agents/node_modules/.node/bin');
const [major, minor] = process.versions.node.split('.').map(Number);

export const CAN_RUN = existsSync(NEWER_NODE) || major > 22 || (major === 22 && minor >= 19);

export const environment = ({ PATH }) => ({ PATH: [NEWER_NODE, PATH].join(delimiter) });

export class Screen extends AgentScreen {
  /** The box has no sign: it lies between the last two rules. */
  get promptLine() {
    const rules = this.lines.flatMap((line, row) => (line.startsWith('──') ? [row] : []));
    return rules.length < 2 ? '' : this.lines[rules.at(-2) + 1];
  }

  async ready() {
    await this.until(() => this.state && this.text.includes('scripted'), 'pi to start');
    return this;
  }

  async quit() {
    await this.submit('/quit');
    return this.exited;
  }
}
