import { type JsonObject, objectIn, objectsIn, stringIn } from '../../../platform/json.ts';
import type { RecordEvent } from '../../../transcript/jsonl/jsonl-format.ts';

export function skillBody(name: string, text: string): RecordEvent {
  return { type: 'instructions', kind: 'skill', name, text };
}

/** What an attachment loads that Claude Code's own compaction would load again. */
export function instructionsIn(attachment: JsonObject): RecordEvent[] {
  switch (attachment.type) {
    case 'nested_memory': {
      const text = stringIn(objectIn(attachment.content).content);
      return [{ type: 'instructions', kind: 'file', name: stringIn(attachment.path), text }];
    }
    case 'invoked_skills':
      return objectsIn(attachment.skills).map(({ name, content }) => skillBody(stringIn(name), stringIn(content)));
    case 'plan_mode':
    case 'plan_mode_exit':
    case 'plan_file_reference': {
      const name = stringIn(attachment.planFilePath);
      return name ? [{ type: 'instructions', kind: 'plan', name, text: '' }] : [];
    }
    default:
      return [];
  }
}
