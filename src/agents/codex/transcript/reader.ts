import { type JsonObject, numberIn, objectIn, stringIn, textIn, textsIn, timeIn } from '../../../platform/json.ts';
import type { RecordEvent, RecordReader } from '../../../transcript/jsonl/jsonl-format.ts';
import type { SessionKind, SessionLabels } from '../../../transcript/session-source.ts';
import { isReviewModel } from '../review-model.ts';
import { findRollout, isSubagent } from './rollouts.ts';
import { skimDistantLine, skimLine } from './skim.ts';
import { Tools } from './tools.ts';
import { isInitTemplate, readEnvelope, readSubagentEnd, readUserMessage } from './user-text.ts';

/** A subagent's rollout appears within moments of its start, if it is on this machine at all. */
const SEARCHES_PER_SUBAGENT = 5;

/** Codex writes most messages twice: as the model's item, and as an event for its interface. */
type Copy = 'item' | 'event';

export class CodexReader implements RecordReader {
  sessionId: string | undefined;
  directory: string | undefined;
  kind: SessionKind | undefined;
  forkOf?: string;
  readonly labels: SessionLabels = {};
  readonly #transcript: string;
  readonly #tools = new Tools();
  readonly #subagents = new Map<string, { path?: string; searches: number }>();
  /** Where each prompt that still stands was recorded, for a rollback to count back through. */
  readonly #promptOffsets: number[] = [];
  #unpaired?: { text: string; copy: Copy };
  #speaker: 'user' | 'user-until-brief' | 'parent' = 'user';
  #turn: 'none' | 'empty' | 'under-way' = 'none';
  #isHeadless = false;
  #goal = '';
  #isPlanning?: boolean;

  constructor(transcript: string) {
    this.#transcript = transcript;
  }

  skim(line: Buffer): JsonObject | undefined {
    return skimLine(line, this.#tools);
  }

  skimDistant(line: Buffer): JsonObject | undefined {
    return this.sessionId ? skimDistantLine(line, this.#tools) : undefined;
  }

  read(record: JsonObject, offset: number): RecordEvent[] {
    this.labels.activeAt = stringIn(record.timestamp) || this.labels.activeAt;
    const events = this.#readByType(record, objectIn(record.payload), offset);
    for (const event of events) {
      const isActivity = event.type === 'user-words' || event.type === 'reply' || event.type === 'tool-call';
      if (isActivity && this.#turn === 'empty') this.#turn = 'under-way';
    }
    return events;
  }

  async subagentTranscripts(): Promise<string[]> {
    for (const id of this.#tools.subagents) {
      const { path, searches = 0 } = this.#subagents.get(id) ?? {};
      if (path || searches === SEARCHES_PER_SUBAGENT) continue;
      this.#subagents.set(id, { path: await findRollout(id, this.#transcript), searches: searches + 1 });
    }
    return [...this.#subagents.values()].flatMap(({ path }) => path ?? []);
  }

  #readByType(record: JsonObject, payload: JsonObject, offset: number): RecordEvent[] {
    switch (record.type) {
      case 'session_meta':
        return this.#readMeta(payload);
      case 'turn_context':
        this.kind ??= isReviewModel(stringIn(payload.model)) ? 'side' : this.#isHeadless ? 'headless' : 'main';
        this.#tools.directory = stringIn(payload.cwd) || this.#tools.directory;
        return [{ type: 'usage', model: stringIn(payload.model) || undefined }];
      case 'compacted':
        return [{ type: 'compaction', summary: stringIn(payload.message) || undefined }];
      case 'response_item':
        return objectIn(record.metadata).compaction_output ? [] : this.#readItem(payload, offset);
      case 'event_msg':
        if (payload.type === 'token_count') return readUsage(objectIn(payload.info), timeIn(record.timestamp));
        return this.#readEvent(payload.type === 'item_completed' ? objectIn(payload.item) : payload, offset);
      default:
        return [];
    }
  }

  /** A fork replays its parent's `session_meta`, and a resume repeats its own: the first is the file's identity. */
  #readMeta(meta: JsonObject): RecordEvent[] {
    if (this.sessionId) return [];
    this.sessionId = stringIn(meta.id) || undefined;
    this.directory = stringIn(meta.cwd) || undefined;
    this.labels.branch = stringIn(objectIn(meta.git).branch) || undefined;
    this.#tools.directory = this.directory ?? '';
    this.#tools.scriptsAreReported = meta.history_mode === 'paginated';
    this.#isHeadless = meta.source === 'exec';
    this.forkOf = stringIn(meta.forked_from_id) || undefined;
    if (meta.thread_source === 'tui_side_chat') this.kind = 'attached';
    if (isSubagent(meta)) {
      this.kind = 'side';
      this.#speaker = meta.forked_from_id && !meta.history_base ? 'user-until-brief' : 'parent';
    }
    return [{ type: 'usage', provider: stringIn(meta.model_provider) || undefined }];
  }

  #readItem(item: JsonObject, offset: number): RecordEvent[] {
    switch (item.type) {
      case 'message':
        if (item.role === 'user') return this.#readUser(item, 'item', offset);
        if (item.role === 'assistant') return this.#readReply(textIn(item.content), item.phase, 'item');
        return textsIn(item.content).map((text) => ({ type: 'injected', text }));
      case 'agent_message': {
        const completed = /^Message Type: FINAL_ANSWER(?:[\s\S]*?\nPayload:)?([\s\S]*)/.exec(textIn(item.content))?.[1];
        return completed === undefined ? [] : readSubagentEnd(stringIn(item.author), { completed });
      }
      case 'function_call':
      case 'custom_tool_call':
      case 'local_shell_call':
        return this.#tools.called(item, offset);
      case 'function_call_output':
      case 'custom_tool_call_output':
        return this.#tools.returned(item);
      default:
        return [];
    }
  }

  /** Events, under their older names and under the names of the `item_completed` items that took their place. */
  #readEvent(event: JsonObject, offset: number): RecordEvent[] {
    switch (event.type) {
      case 'user_message':
      case 'UserMessage':
        return this.#readUser({ content: event.message ?? event.content }, 'event', offset);
      case 'agent_message':
      case 'AgentMessage':
        return this.#readReply(textIn(event.message ?? event.content), event.phase, 'event');
      case 'exec_command_end':
      case 'CommandExecution':
        return this.#tools.commandEnded(event);
      case 'patch_apply_end':
      case 'FileChange':
        return this.#tools.patchEnded(event);
      case 'mcp_tool_call_end':
      case 'McpToolCall':
        return [readServiceCall(event)];
      case 'sub_agent_activity':
      case 'SubAgentActivity':
        return this.#readSubagent(event);
      case 'Plan':
        return [{ type: 'plan', approved: false, text: stringIn(event.text) }];
      case 'thread_goal_updated':
      case 'thread_goal_cleared':
        return this.#readGoal(objectIn(event.goal));
      case 'thread_rolled_back': {
        const [to] = this.#promptOffsets.splice(
          Math.max(0, this.#promptOffsets.length - (numberIn(event.num_turns) ?? 0)),
        );
        return to === undefined ? [] : [{ type: 'rewind', to }];
      }
      case 'task_started':
        return this.#startTurn(event);
      case 'task_complete':
        this.#turn = 'none';
        return event.error ? [{ type: 'turn-broken', cause: 'error' }] : [];
      case 'turn_aborted': {
        // A /compact that a hook stopped leaves an aborted turn with nothing in it.
        const wasEmpty = this.#turn === 'empty';
        this.#turn = 'none';
        return wasEmpty ? [] : [{ type: 'turn-broken', cause: 'interrupt' }];
      }
      default:
        return [];
    }
  }

  #readUser(message: JsonObject, copy: Copy, offset: number): RecordEvent[] {
    const { words, events } = readUserMessage(message);
    if (!words || this.#isSecondCopy(words, copy)) return events;
    if (this.#speaker === 'user-until-brief' && this.#tools.briefs.has(words)) this.#speaker = 'parent';
    if (this.#speaker === 'parent') return events;
    const enveloped = readEnvelope(words);
    if (enveloped) return [...events, ...enveloped];
    const focus = /^\/compact\s+([\s\S]+)/.exec(words)?.[1];
    if (focus) return [...events, { type: 'user-words', channel: 'focus', text: focus }];
    this.#promptOffsets.push(offset);
    if (isInitTemplate(words)) return [...events, { type: 'user-words', channel: 'command', about: '/init', text: '' }];
    return [
      ...events,
      { type: 'user-words', channel: this.#turn === 'under-way' ? 'mid-turn' : 'prompt', text: words },
    ];
  }

  #readReply(written: string, phase: unknown, copy: Copy): RecordEvent[] {
    const text = written.trim();
    if (!text || this.#isSecondCopy(text, copy)) return [];
    return [{ type: 'reply', text, final: phase ? phase === 'final_answer' : undefined }];
  }

  #isSecondCopy(text: string, copy: Copy): boolean {
    const isSecond = this.#unpaired?.text === text && this.#unpaired.copy !== copy;
    this.#unpaired = isSecond ? undefined : { text, copy };
    return isSecond;
  }

  #startTurn(event: JsonObject): RecordEvent[] {
    this.#turn = 'empty';
    const isPlanning = event.collaboration_mode_kind === 'plan';
    const changed: RecordEvent[] =
      isPlanning === this.#isPlanning ? [] : [{ type: 'mode', mode: isPlanning ? 'plan' : undefined }];
    this.#isPlanning = isPlanning;
    return [{ type: 'usage', window: numberIn(event.model_context_window) }, ...changed];
  }

  #readSubagent({ kind, agent_path, agent_thread_id }: JsonObject): RecordEvent[] {
    const id = stringIn(agent_path ?? agent_thread_id);
    if (kind === 'interacted') return [];
    if (kind !== 'started') return [{ type: 'job-end', id, failed: kind === 'errored' || kind === 'failed' }];
    this.#tools.subagents.add(stringIn(agent_thread_id));
    return [{ type: 'job-start', id, kind: 'subagent', description: `thread ${stringIn(agent_thread_id)}` }];
  }

  #readGoal({ objective, status }: JsonObject): RecordEvent[] {
    const text = status === 'complete' ? '' : stringIn(objective);
    if (text === this.#goal) return [];
    this.#goal = text;
    return [text ? { type: 'user-words', channel: 'goal', text } : { type: 'goal-ended' }];
  }
}

function readUsage(info: JsonObject, repliedAt: number | undefined): RecordEvent[] {
  const tokens = numberIn(objectIn(info.last_token_usage).total_tokens);
  return tokens ? [{ type: 'usage', tokens, window: numberIn(info.model_context_window), repliedAt }] : [];
}

function readServiceCall(event: JsonObject): RecordEvent {
  const { server, tool, arguments: input } = objectIn(event.invocation ?? event);
  const result = objectIn(event.result);
  return {
    type: 'service-call',
    name: `${stringIn(server)}.${stringIn(tool)}`,
    input: JSON.stringify(input ?? {}),
    failed: event.status === 'failed' || 'Err' in result || objectIn(result.Ok ?? result).isError === true,
    output: textIn(objectIn(result.Ok ?? result).content ?? result.Err ?? objectIn(event.error).message),
  };
}
