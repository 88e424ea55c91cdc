import { idIn, type JsonObject, objectIn, objectsIn, stringIn, textIn, textsIn } from '../../../platform/json.ts';
import type { RecordEvent } from '../../../transcript/jsonl/jsonl-format.ts';
import { readUserText } from './user-text.ts';

export function readAttachment(attachment: JsonObject): RecordEvent[] {
  switch (attachment.type) {
    case 'queued_command': {
      const origin = stringIn(objectIn(attachment.origin).kind) || 'human';
      const byUser = origin === 'human' && (attachment.commandMode ?? 'prompt') === 'prompt';
      const text = textIn(attachment.prompt);
      const events = readUserText(text, 'mid-turn');
      return byUser
        ? events
        : [{ type: 'injected', text }, ...events.filter(({ type }) => type === 'job-end' || type === 'report')];
    }
    // This repeats what the hook printed, whether or not the model was given it.
    case 'hook_success':
      return [];
    case 'plan_mode':
      return [{ type: 'mode', mode: 'plan' }];
    case 'goal_status':
      return attachment.met === true ? [{ type: 'goal-ended' }] : [];
    case 'session_cron_carry':
      return readCarriedCrons(attachment);
    default:
      return /hook|plugin|note/.test(stringIn(attachment.type))
        ? textsIn(attachment.content ?? attachment.text).map((text) => ({ type: 'injected', text }))
        : [];
  }
}

/** Before `queued_command`, the queue was the only record of a message typed while the agent worked. */
export function readQueueOperation(record: JsonObject): RecordEvent[] {
  const text = textIn(record.content).trim();
  if (record.operation === 'popAll') return [{ type: 'withdrawn', text }];
  if (record.operation !== 'enqueue' || /^(?:\/[\w:-]+(?:\s|$)|[{!])/.test(text)) return [];
  // A queued handoff has not arrived yet; it is read when it does.
  const isPlainMessage = !text.startsWith('<') && !text.includes('# Session handoff');
  return readUserText(text, 'mid-turn').filter(
    ({ type }) => type === 'job-end' || (type === 'user-words' && isPlainMessage),
  );
}

function readCarriedCrons(attachment: JsonObject): RecordEvent[] {
  const started = objectsIn(attachment.tasks).map(
    (cron): RecordEvent => ({
      type: 'job-start',
      id: idIn(cron.id),
      kind: 'cron',
      description: stringIn(cron.prompt),
      schedule: stringIn(cron.cron),
    }),
  );
  return [...started, ...textsIn(attachment.ended).map((id): RecordEvent => ({ type: 'job-end', id, failed: false }))];
}
