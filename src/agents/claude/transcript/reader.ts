import { join } from 'node:path';
import { type JsonObject, numberIn, objectIn, objectsIn, stringIn, textIn, timeIn } from '../../../platform/json.ts';
import { listFiles } from '../../../platform/list-files.ts';
import { concernsParent } from '../../../transcript/events.ts';
import type { RecordEvent, RecordReader } from '../../../transcript/jsonl/jsonl-format.ts';
import type { SessionKind } from '../../../transcript/session-source.ts';
import { instructionsIn, skillBody } from './instructions.ts';
import { ClaudeLabels } from './labels.ts';
import { readAttachment, readQueueOperation } from './side-records.ts';
import { type PendingCalls, skimDistantLine, skimLine } from './skim.ts';
import type { ToolCall } from './tool-call.ts';
import { needsResultBody, readToolCall, readToolResult } from './tools.ts';
import { UndoneHandoffs } from './undone-handoffs.ts';
import { readUserRecord, readUserText } from './user-text.ts';

/** The model named in replies that Claude Code writes itself: API errors and limits. */
const SYNTHETIC_MODEL = '<synthetic>';

/** A result can outlive its call's record, and may still hold the user's reason for refusing it. */
const UNSEEN_CALL: ToolCall = { name: 'a tool call', input: {}, offset: 0, directory: '' };

export class ClaudeReader implements RecordReader {
  sessionId: string | undefined;
  directory: string | undefined;
  kind: SessionKind | undefined;
  readonly labels = new ClaudeLabels();
  readonly #transcript: string;
  /** A resume or a compaction writes old records again, under their old uuids. */
  readonly #seen = new Set<string>();
  /** Parallel results do not follow their calls in the parent chain, so they are paired by id. */
  readonly #pendingCalls = new Map<string, ToolCall>();
  /** Two prompts with one parent are all the trace that a rewind leaves. */
  readonly #promptOffsetByParent = new Map<string, number>();
  readonly #calls: PendingCalls = {
    count: () => this.#pendingCalls.size,
    has: (id) => this.#pendingCalls.has(id),
    needsBody: (id) => needsResultBody(this.#pendingCalls.get(id) ?? UNSEEN_CALL),
  };
  readonly #undone = new UndoneHandoffs();
  /** Invoked, and their bodies are the next records that nobody sees. */
  #skillsLoading: string[] = [];
  #userHasSpoken = false;
  #mode: string | undefined;

  constructor(transcript: string) {
    this.#transcript = transcript;
  }

  skim(line: Buffer): JsonObject | undefined {
    return this.directory ? skimLine(line, this.#calls) : undefined;
  }

  skimDistant(line: Buffer): JsonObject | undefined {
    return this.directory ? skimDistantLine(line, this.#calls) : undefined;
  }

  read(record: JsonObject, offset: number): RecordEvent[] {
    // A fork starts with copies of its parent's records, so the last id is the file's own.
    this.sessionId = stringIn(record.sessionId) || this.sessionId;
    this.directory = stringIn(record.relocatedCwd) || this.directory || stringIn(record.cwd) || undefined;
    if (record.cwd) this.kind ??= stringIn(record.entrypoint).startsWith('sdk') ? 'headless' : 'main';
    this.labels.take(record);
    const restored = this.#undone.read(record, offset);
    if (restored) return restored;
    const progress = objectIn(record.data);
    // Early 2.1 versions nest a subagent's records in the parent's progress records.
    if (progress.type === 'agent_progress') return this.#readOnce(objectIn(progress.message), offset, true);
    return this.#readOnce(record, offset, record.isSidechain === true);
  }

  async subagentTranscripts(): Promise<string[]> {
    const folder = join(this.#transcript.replace(/\.jsonl$/, ''), 'subagents');
    return (await listFiles(folder, 2)).filter((path) => path.endsWith('.jsonl'));
  }

  #readOnce(record: JsonObject, offset: number, bySubagent: boolean): RecordEvent[] {
    const uuid = stringIn(record.uuid);
    if (this.#seen.has(uuid)) return [];
    const events = this.#readByType(record, offset, bySubagent);
    if (uuid && events.length > 0) this.#seen.add(uuid);
    if (bySubagent) return events.filter(concernsParent);
    for (const event of events) if (event.type === 'skill') this.#skillsLoading.push(event.name);
    return events;
  }

  #readByType(record: JsonObject, offset: number, bySubagent: boolean): RecordEvent[] {
    switch (record.type) {
      case 'assistant':
        return this.#readAssistant(record, offset);
      case 'user':
        return this.#readResults(record) ?? (bySubagent ? [] : this.#readUser(record, offset));
      case 'attachment':
        return [...readAttachment(objectIn(record.attachment)), ...instructionsIn(objectIn(record.attachment))];
      case 'queue-operation':
        // A fork records its own prompt as queued, ahead of all that it has copied.
        return readQueueOperation(record).filter(({ type }) => type !== 'user-words' || this.#userHasSpoken);
      case 'permission-mode':
        return this.#readMode(record);
      case 'system':
        if (record.subtype === 'compact_boundary') return [{ type: 'compaction' }];
        if (record.subtype !== 'local_command') return [];
        return readUserText(stringIn(record.content), 'prompt').filter(
          (event) => event.type === 'goal-ended' || (event.type === 'user-words' && event.channel === 'goal'),
        );
      default:
        return [];
    }
  }

  #readAssistant(record: JsonObject, offset: number): RecordEvent[] {
    const message = objectIn(record.message);
    this.#skillsLoading = [];
    if (record.isApiErrorMessage) return [{ type: 'turn-broken', cause: 'error' }];
    if (message.model === SYNTHETIC_MODEL) return [];
    const at = timeIn(record.timestamp);
    const calls = objectsIn(message.content).filter((block) => block.type === 'tool_use');
    const text = textIn(message.content).trim();
    if (!text && calls.length === 0) return [];
    if (text.startsWith('API Error')) return [{ type: 'turn-broken', cause: 'error' }];

    const events: RecordEvent[] = [
      { type: 'usage', tokens: contextTokens(message), model: stringIn(message.model) || undefined, repliedAt: at },
    ];
    const final = message.stop_reason ? message.stop_reason === 'end_turn' : undefined;
    if (text) events.push({ type: 'reply', text, final });
    for (const block of calls) {
      const call = {
        name: stringIn(block.name),
        input: objectIn(block.input),
        offset,
        at,
        directory: stringIn(record.cwd),
      };
      this.#pendingCalls.set(stringIn(block.id), call);
      events.push(...readToolCall(call));
    }
    return events;
  }

  #readResults(record: JsonObject): RecordEvent[] | undefined {
    const blocks = objectsIn(objectIn(record.message).content).filter((block) => block.type === 'tool_result');
    if (blocks.length === 0) return undefined;
    const wasAllowed = objectIn(record.permissionDecision).decision === 'accept';
    return blocks.flatMap((block) => {
      const id = stringIn(block.tool_use_id);
      const call = this.#pendingCalls.get(id) ?? UNSEEN_CALL;
      this.#pendingCalls.delete(id);
      const result = { id, text: textIn(block.content), failed: block.is_error === true, wasAllowed };
      return readToolResult(call, { ...result, details: objectIn(record.toolUseResult) });
    });
  }

  #readUser(record: JsonObject, offset: number): RecordEvent[] {
    const skill = record.isMeta && !record.rowSource ? this.#skillsLoading.shift() : undefined;
    if (skill) return [skillBody(skill, textIn(objectIn(record.message).content))];
    // A transcript that starts with /clear has nothing to clear, and may continue an earlier one.
    const events = readUserRecord(record).filter(({ type }) => type !== 'clear' || this.#userHasSpoken);
    const mode = this.#readMode(record);
    if (!events.some((event) => event.type === 'user-words' && event.channel !== 'focus')) {
      return [...events, ...mode];
    }
    this.#userHasSpoken = true;
    this.labels.takePrompt(record);
    const parent = stringIn(record.parentUuid) || (objectIn(record.turnPosition).promptIndex === 1 ? 'start' : '');
    const sibling = this.#promptOffsetByParent.get(parent);
    if (parent) this.#promptOffsetByParent.set(parent, offset);
    return [...(sibling === undefined ? [] : [{ type: 'rewind', to: sibling } as const]), ...events, ...mode];
  }

  #readMode(record: JsonObject): RecordEvent[] {
    const mode = stringIn(record.permissionMode);
    if (!mode || (mode === this.#mode && mode !== 'plan')) return [];
    this.#mode = mode;
    return [{ type: 'mode', mode: mode === 'default' ? undefined : mode }];
  }
}

function contextTokens(message: JsonObject): number | undefined {
  const usage = objectIn(message.usage);
  const counts = [usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens];
  return counts.reduce<number>((sum, count) => sum + (numberIn(count) ?? 0), 0) || undefined;
}
