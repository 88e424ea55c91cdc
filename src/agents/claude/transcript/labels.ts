import { type JsonObject, stringIn } from '../../../platform/json.ts';
import type { SessionLabels } from '../../../transcript/session-source.ts';

export class ClaudeLabels implements SessionLabels {
  title?: string;
  branch?: string;
  activeAt?: string;
  readonly promptKeys: string[] = [];
  #namedByUser = false;

  take(record: JsonObject): void {
    if (record.type === 'custom-title' || (record.type === 'ai-title' && !this.#namedByUser)) {
      this.title = stringIn(record.customTitle ?? record.aiTitle) || this.title;
      this.#namedByUser = record.type === 'custom-title';
    }
    if (record.type !== 'user' && record.type !== 'assistant') return;
    // HEAD is what it records outside a repository, and on no branch.
    if (record.gitBranch !== 'HEAD') this.branch = stringIn(record.gitBranch) || this.branch;
    this.activeAt = stringIn(record.timestamp) || this.activeAt;
  }

  takePrompt({ uuid, timestamp }: JsonObject): void {
    if (uuid) this.promptKeys.push(stringIn(uuid) + stringIn(timestamp));
  }
}
