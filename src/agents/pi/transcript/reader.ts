import { win32 } from 'node:path';
import { type JsonObject, numberIn, objectIn, objectsIn, stringIn, textIn, timeIn } from '../../../platform/json.ts';
import { concernsParent } from '../../../transcript/events.ts';
import type { RecordEvent, RecordReader } from '../../../transcript/jsonl/jsonl-format.ts';
import { reportOf } from '../../../transcript/report.ts';
import type { SessionKind } from '../../../transcript/session-source.ts';
import { OUR_ENTRY } from '../protocol.ts';
import { readUserCommand, type ToolCall, Tools } from './tools.ts';

const FILE_NAME = /^\d{4}-[\dT-]+Z_(.+)\.jsonl$/;
const SKILL_START = /^<skill name="([^"]+)" location="[^"]+">\n/;
const SKILL_END = '\n</skill>';
const BROKEN_BY = new Map<unknown, 'interrupt' | 'error'>([
  ['aborted', 'interrupt'],
  ['error', 'error'],
]);

export function isHeader({ type, id, cwd }: JsonObject): boolean {
  return type === 'session' && typeof id === 'string' && typeof cwd === 'string';
}

export function isEntry(record: JsonObject): boolean {
  return (
    typeof record.type === 'string' && typeof record.id === 'string' && 'parentId' in record && 'timestamp' in record
  );
}

export function sessionIdIn(path: string): string | undefined {
  return FILE_NAME.exec(win32.basename(path))?.[1];
}

export class PiReader implements RecordReader {
  sessionId: string | undefined;
  directory: string | undefined;
  /** pi does not record whether anybody was at a terminal. */
  readonly kind: SessionKind = 'main';
  forkOf?: string;
  readonly labels: { title?: string; activeAt?: string; promptKeys: string[] } = { promptKeys: [] };
  /** How many entries have not followed from the one before them. */
  turnings = 0;
  readonly #tools = new Tools();
  readonly #pendingCalls = new Map<string, ToolCall>();
  #lastId?: string;
  /** While the model has yet to reply to a tool's result. */
  #resultAt?: number;

  skim(): undefined {}

  skimDistant(): undefined {}

  async subagentTranscripts(): Promise<string[]> {
    return [];
  }

  read(record: JsonObject, offset: number): RecordEvent[] {
    if (isHeader(record)) return this.#readHeader(record);
    if (this.#lastId && record.parentId !== this.#lastId) this.turnings++;
    this.#lastId = stringIn(record.id);
    switch (record.type) {
      case 'message':
        return this.#readMessage(record, offset);
      case 'custom_message':
        return [{ type: 'injected', text: textIn(record.content) }];
      case 'custom': {
        const text = record.customType === OUR_ENTRY && stringIn(objectIn(record.data).focus);
        return text ? [{ type: 'user-words', channel: 'focus', text }] : [];
      }
      case 'compaction': {
        // pi's own summary may quote a handoff, which is no sign that it arrived.
        const text = stringIn(record.summary);
        const isOurs = objectIn(record.details).by === OUR_ENTRY;
        return isOurs ? [{ type: 'compaction' }, { type: 'injected', text }] : [{ type: 'compaction', summary: text }];
      }
      case 'branch_summary':
        return reportOf('a branch that was left', stringIn(record.summary));
      case 'model_change':
        return [{ type: 'usage', model: stringIn(record.modelId), provider: stringIn(record.provider) }];
      case 'session_info':
        this.labels.title = stringIn(record.name) || undefined;
        return [];
      default:
        return [];
    }
  }

  #readHeader({ id, cwd, parentSession }: JsonObject): RecordEvent[] {
    this.sessionId = stringIn(id);
    this.directory = stringIn(cwd);
    this.forkOf = sessionIdIn(stringIn(parentSession));
    return [];
  }

  #readMessage(entry: JsonObject, offset: number): RecordEvent[] {
    const message = objectIn(entry.message);
    const at = timeIn(entry.timestamp);
    this.labels.activeAt = stringIn(entry.timestamp) || this.labels.activeAt;
    switch (message.role) {
      case 'user':
        this.labels.promptKeys.push(stringIn(entry.id) + stringIn(entry.timestamp));
        return this.#readUser(message);
      case 'assistant':
        this.#resultAt = undefined;
        return this.#readAssistant(message, offset, at);
      case 'toolResult':
        this.#resultAt = at;
        return this.#readResult(message);
      case 'bashExecution':
        return message.excludeFromContext ? [] : readUserCommand(message, this.directory ?? '');
      case 'custom':
      case 'hookMessage':
        return [{ type: 'injected', text: textIn(message.content) }];
      default:
        return [];
    }
  }

  #readUser({ content, timestamp }: JsonObject): RecordEvent[] {
    const text = textIn(content).trim();
    const [opening, name] = SKILL_START.exec(text) ?? [];
    const end = text.indexOf(SKILL_END);
    if (opening && name && end >= 0) {
      return [
        {
          type: 'user-words',
          channel: 'command',
          text: text.slice(end + SKILL_END.length).trim(),
          about: `/skill:${name}`,
        },
        { type: 'skill', name },
        { type: 'instructions', kind: 'skill', name, text: text.slice(opening.length, end) },
      ];
    }
    // A message has the time at which it was typed, and its entry that at which the model was given it.
    const wasTypedMidTurn =
      this.#resultAt !== undefined && (numberIn(timestamp) ?? Number.POSITIVE_INFINITY) <= this.#resultAt;
    return text ? [{ type: 'user-words', channel: wasTypedMidTurn ? 'mid-turn' : 'prompt', text }] : [];
  }

  #readAssistant(message: JsonObject, offset: number, at: number | undefined): RecordEvent[] {
    const text = textIn(message.content).trim();
    const cause = BROKEN_BY.get(message.stopReason);
    const said = (final: boolean): RecordEvent[] => (text ? [{ type: 'reply', text, final }] : []);
    if (cause) return [...said(false), { type: 'turn-broken', cause }];
    const blocks = objectsIn(message.content).filter(({ type }) => type === 'toolCall');
    const calls = blocks.map((block) => {
      const call = {
        name: stringIn(block.name),
        input: objectIn(block.arguments),
        directory: this.directory ?? '',
        offset,
        at,
      };
      this.#pendingCalls.set(stringIn(block.id), call);
      return this.#tools.readCall(call);
    });
    const { input, cacheRead, cacheWrite } = objectIn(message.usage);
    const tokens = [input, cacheRead, cacheWrite].reduce<number>((sum, count) => sum + (numberIn(count) ?? 0), 0);
    const [model, provider] = [message.model, message.provider].map((name) => stringIn(name) || undefined);
    return [
      { type: 'usage', tokens: tokens || undefined, model, provider, repliedAt: at },
      ...said(calls.length === 0),
      ...calls,
    ];
  }

  #readResult(message: JsonObject): RecordEvent[] {
    const id = stringIn(message.toolCallId);
    const call = this.#pendingCalls.get(id);
    this.#pendingCalls.delete(id);
    if (!call) return [];
    const details = objectIn(message.details);
    const events = [
      ...objectsIn(objectIn(message.nestedCalls).calls).flatMap((nested) => this.#tools.readNested(call, nested)),
      ...objectsIn(details.results).flatMap(({ messages }) => this.#readSubagent(objectsIn(messages))),
      ...this.#tools.readResult(call, { text: textIn(message.content), failed: message.isError === true, details }),
    ];
    return events.map((event) => ({ ...event, offset: call.offset, at: call.at }));
  }

  /** Subagents are an extension's, which keeps their messages in its result. */
  #readSubagent(messages: readonly JsonObject[]): RecordEvent[] {
    const reader = new PiReader();
    reader.directory = this.directory;
    return messages.flatMap((message) => reader.read({ type: 'message', message }, 0)).filter(concernsParent);
  }
}
