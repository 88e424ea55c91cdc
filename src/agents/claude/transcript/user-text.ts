import { type JsonObject, objectIn, stringIn, textsIn } from '../../../platform/json.ts';
import { takeEnclosed } from '../../../text/enclosed.ts';
import type { RecordEvent } from '../../../transcript/jsonl/jsonl-format.ts';
import { reportOf } from '../../../transcript/report.ts';
import { isFromPeer, readPeerMessages } from './peer-messages.ts';

const CONTEXT_START = /<(system-reminder|ide_opened_file|ide_selection|ide_diagnostics)>/g;
const CONTEXT_END = /<\/(system-reminder|ide_\w+)>/g;
const DELIVERED = /^\s*(?:<system-reminder>|Note from|Stop hook|# Session handoff|\[handoff )/;
const PASTE_TAG = /<\/?pasted_content\b[^<>\n]*>/g;
const MACHINE_TEXT =
  /^(?:<(?:local-command-\w+|bash-\w+|[\w-]+-hook|user-memory-input)\b|Caveat: The messages below|This session is being continued from|Stop hook feedback|Note from the [\w-]+ plugin|Unknown (?:slash command|skill):)/;
/** Built-in commands whose argument is a setting, not a request. */
const SETTINGS_COMMANDS = new Set(
  `add-dir agents autocompact color config context copy cost effort export fast handoff help hooks ide login logout mcp
  memory model output-style permissions plugin rename resume rewind status statusline theme usage`.split(/\s+/),
);

/** Claude Code files many things as "user": only some are the user's words. */
export function readUserRecord(record: JsonObject): RecordEvent[] {
  const texts = textsIn(objectIn(record.message).content);
  const text = texts.join('\n');
  // A native summary may quote a handoff, which is no sign that it arrived.
  if (record.isCompactSummary) return [{ type: 'compaction', summary: text }];
  const origin = stringIn(objectIn(record.origin).kind);
  if (isFromPeer(text)) return readPeerMessages(text);
  // To approve a plan and clear the context is to ask for that plan, though Claude Code writes the prompt.
  const plan = stringIn(record.planContent);
  const byMachine = record.isMeta || record.rowSource === 'hook' || (origin !== '' && origin !== 'human' && !plan);
  // A prompt that a plugin hands back after a compaction is also a hook's row, and has been read already.
  if (byMachine && !text.trimStart().startsWith('<task-notification>')) {
    // The rest is the body of a skill or a command, in which a handoff is only an example.
    const isDelivery = !record.isMeta || record.rowSource === 'hook' || DELIVERED.test(text);
    return isDelivery ? [{ type: 'injected', text }] : [];
  }
  return [...readUserText(text, 'prompt'), ...(plan ? [{ type: 'plan', approved: true, text: plan } as const] : [])];
}

export function takeAttachedContext(text: string): ReturnType<typeof takeEnclosed> {
  return takeEnclosed(text, CONTEXT_START, CONTEXT_END);
}

export function readUserText(written: string, channel: 'prompt' | 'mid-turn'): RecordEvent[] {
  const { found, rest } = takeAttachedContext(written);
  const reminders = found.map(({ whole }) => whole).filter((text) => DELIVERED.test(text));
  const attached = reminders.map((text): RecordEvent => ({ type: 'injected', text }));
  return [...attached, ...readOwnText(rest.replace(PASTE_TAG, '').trim(), channel)];
}

function readOwnText(text: string, channel: 'prompt' | 'mid-turn'): RecordEvent[] {
  if (text.startsWith('[Request interrupted')) return [{ type: 'turn-broken', cause: 'interrupt' }];
  if (text.startsWith('<task-notification>')) return text.split('<task-notification>').flatMap(readJobNotice);
  if (isFromPeer(text)) return readPeerMessages(text);
  if (/^<command-(?:name|message)>/.test(text)) return readTypedCommand(text);
  const bareCommand = /^\/(compact|clear)(?:\s([\s\S]*))?$/.exec(text);
  if (bareCommand) return readCommand(bareCommand[1] ?? '', bareCommand[2]?.trim() ?? '');
  if (MACHINE_TEXT.test(text)) return text.startsWith('Note from') ? [{ type: 'injected', text }] : [];
  return text ? [{ type: 'user-words', channel, text }] : [];
}

/** A skill's record starts with its message, and a built-in command's with its name. */
function readTypedCommand(record: string): RecordEvent[] {
  const text = tagged(record, 'command-args');
  const name = tagged(record, 'command-name').replace(/^\//, '');
  if (!record.startsWith('<command-message>') || /^(?:goal|compact|clear)$/.test(name)) return readCommand(name, text);
  if (SETTINGS_COMMANDS.has(name.replace(/^handoff[\w-]*:/, ''))) return [];
  return [
    { type: 'user-words', channel: 'command', text, about: `/${name}` },
    { type: 'skill', name },
  ];
}

function readCommand(name: string, text: string): RecordEvent[] {
  if (name === 'clear') return [{ type: 'clear' }];
  if (name === 'goal' && /^(?:clear|stop|off|cancel)$/.test(text)) return [{ type: 'goal-ended' }];
  if (!text || SETTINGS_COMMANDS.has(name)) return [];
  if (name === 'compact') return [{ type: 'user-words', channel: 'focus', text }];
  if (name === 'goal') return [{ type: 'user-words', channel: 'goal', text }];
  return [{ type: 'user-words', channel: 'command', text, about: `/${name}` }];
}

function readJobNotice(notice: string): RecordEvent[] {
  const id = tagged(notice, 'task-id');
  const status = tagged(notice, 'status');
  if (!id || !status || status === 'running') return [];
  const summary = tagged(notice, 'summary');
  return [
    { type: 'job-end', id, failed: status === 'failed', summary: /exit code -?\d+/.exec(summary)?.[0] },
    ...reportOf(/"(.+)"/.exec(summary)?.[1] ?? id, tagged(notice, 'result')),
  ];
}

export function tagged(text: string, tag: string): string {
  const start = text.indexOf(`<${tag}>`);
  const end = text.indexOf(`</${tag}>`, start);
  return start < 0 || end < 0 ? '' : text.slice(start + tag.length + 2, end).trim();
}
