import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { orUndefined } from '../../../platform/failure.ts';
import {
  isObject,
  type JsonObject,
  numberIn,
  objectIn,
  objectsIn,
  stringIn,
  textIn,
  textsIn,
  timeIn,
} from '../../../platform/json.ts';
import { listFiles } from '../../../platform/list-files.ts';
import { fileNameFor } from '../../../store/files.ts';
import type { EventBody } from '../../../transcript/events.ts';
import type { RecordEvent, RecordReader } from '../../../transcript/jsonl/jsonl-format.ts';
import type { SessionKind, SessionLabels } from '../../../transcript/session-source.ts';
import { BRIEF_PROJECT } from '../home.ts';
import { CONTEXT_OPENING, HANDOFF_TAKEN, readUserMessage, SUMMARY_TAKEN } from './messages.ts';
import { PlanFiles } from './plan-files.ts';
import { Prompts } from './prompts.ts';
import { readToolCall, readToolResult } from './tools.ts';

interface Placed {
  message: JsonObject;
  offset: number;
}

const ENDED = new Set(['success', 'error', 'cancelled']);
const WORKSPACE = /\*\*Workspace Directories:\*\*\n {2}- (.+)/;

const windowOf = (model: string): number => (model.startsWith('gemma-4') ? 256_000 : 1_048_576);
const isWords = ({ type }: EventBody): boolean => type === 'user-words';
const placed = (events: EventBody[], { message, offset }: Placed): RecordEvent[] =>
  events.map((event) => ({ ...event, offset, at: timeIn(message.timestamp) }));

/** The directory that a project's folder is for. */
export function directoryOf(projectFolder: string): string | undefined {
  return orUndefined(() => readFileSync(join(projectFolder, '.project_root'), 'utf8').trim());
}

/**
 * A session is a log of changes to a list of messages. A message is written again as its calls go on, and all that a
 * compression keeps or a checkpoint holds is written again under new ids, up to a `$patch` that removes the old.
 */
export class GeminiReader implements RecordReader {
  sessionId: string | undefined;
  directory: string | undefined;
  kind: SessionKind | undefined;
  readonly labels: SessionLabels = {};
  readonly #transcript: string;
  readonly #prompts = new Prompts();
  readonly #plans = new PlanFiles();
  /** The ids of the messages, calls and results that have been read. */
  readonly #seen = new Set<string>();
  /** Only the next record shows whether this is the user's or a summary. */
  #held?: Placed;
  /** Only the next record shows whether the user went back to this message, or Gemini dropped a broken turn. */
  #goingBackTo?: string;
  #copying?: { cause: 'compression' | 'checkpoint'; copies: Placed[] };
  #isInTurn = false;

  constructor(transcript: string) {
    this.#transcript = transcript;
    this.directory = directoryOf(dirname(dirname(transcript)));
  }

  skim(): undefined {}

  skimDistant(): undefined {}

  async subagentTranscripts(): Promise<string[]> {
    const paths = this.sessionId
      ? await listFiles(join(dirname(this.#transcript), fileNameFor(this.sessionId)), 0)
      : [];
    return paths.filter((path) => path.endsWith('.jsonl'));
  }

  read(record: JsonObject, offset: number): RecordEvent[] {
    const settled = [...this.#settleHeld(record), ...this.#settleGoingBack(record)];
    if (isObject(record.$patch)) return [...settled, ...this.#endCopying()];
    if (typeof record.$rewindTo === 'string') {
      if (this.#isInTurn) this.#goingBackTo = record.$rewindTo;
      return this.#isInTurn ? settled : [...settled, ...this.#prompts.rewindTo(record.$rewindTo)];
    }
    if (typeof record.id === 'string') return [...settled, ...this.#readMessage({ message: record, offset })];
    this.#readFacts(isObject(record.$set) ? record.$set : record);
    return settled;
  }

  #readFacts({ sessionId, kind, directories, summary, lastUpdated }: JsonObject): void {
    if (!this.sessionId && typeof sessionId === 'string') {
      this.sessionId = sessionId;
      this.directory ??= textsIn(directories)[0];
      this.kind = kind === 'subagent' || this.directory === BRIEF_PROJECT ? 'side' : 'main';
    }
    this.labels.title = stringIn(summary) || this.labels.title;
    this.labels.activeAt = stringIn(lastUpdated) || this.labels.activeAt;
  }

  #settleHeld({ type, content, model }: JsonObject): RecordEvent[] {
    const held = this.#held;
    this.#held = undefined;
    if (!held) return [];
    if (type !== 'gemini' || model || textIn(content) !== SUMMARY_TAKEN) return this.#readPrompt(held);
    const summary = textIn(held.message.content);
    this.#prompts.add({ id: stringIn(held.message.id), text: summary });
    this.#copying = { cause: 'compression', copies: [] };
    return placed([{ type: 'compaction', summary }], held);
  }

  /** A broken turn stays: the user has seen it, and has not taken it back. */
  #settleGoingBack({ $set }: JsonObject): EventBody[] {
    const id = this.#goingBackTo;
    this.#goingBackTo = undefined;
    return id === undefined || objectIn($set).lastUpdated ? [] : this.#prompts.rewindTo(id);
  }

  #readMessage(entry: Placed): RecordEvent[] {
    const { id, type, content, model } = entry.message;
    const isFirst = this.#seen.size === 0;
    const isNew = this.#isNew(`message ${id}`);
    if (type === 'gemini' && model) return [...this.#endCopying(), ...this.#readReply(entry.message, isNew)];
    if (!isNew) return [];
    if (type !== 'user' && type !== 'gemini') return this.#readNotice(entry.message);
    if (type === 'user' && textsIn(content)[0]?.startsWith(CONTEXT_OPENING)) {
      this.directory ??= WORKSPACE.exec(textIn(content))?.[1];
      if (!isFirst) this.#copying ??= { cause: 'checkpoint', copies: [] };
    }
    if (this.#copying) this.#copying.copies.push(entry);
    else if (type === 'user') this.#held = entry;
    else if (typeof content === 'string') return this.#readReply(entry.message, isNew);
    return [];
  }

  #isNew(key: string): boolean {
    return this.#seen.size < this.#seen.add(key).size;
  }

  #readPrompt(entry: Placed): RecordEvent[] {
    const { message, offset } = entry;
    const events = readUserMessage(message);
    if (events.some(isWords)) {
      this.#prompts.add({ id: stringIn(message.id), text: textsIn(message.content)[0] ?? '', offset });
      this.#isInTurn = true;
    }
    return placed(events, entry);
  }

  #readReply({ id, content, toolCalls, tokens, model, timestamp }: JsonObject, isNew: boolean): RecordEvent[] {
    const calls = objectsIn(toolCalls);
    const text = textIn(Array.isArray(content) ? objectsIn(content).filter(({ thought }) => !thought) : content);
    const events: RecordEvent[] = isNew && text.trim() ? [{ type: 'reply', text }] : [];
    if (isNew && typeof model === 'string') {
      const used = numberIn(objectIn(tokens).input);
      events.push({ type: 'usage', tokens: used, window: windowOf(model), model, repliedAt: timeIn(timestamp) });
    }
    this.#isInTurn = calls.length > 0;
    for (const call of calls) {
      if (this.#isNew(`call ${id} ${call.id}`)) events.push(...readToolCall(call));
      if (!ENDED.has(stringIn(call.status)) || !this.#isNew(`result ${id} ${call.id}`)) continue;
      const at = timeIn(call.timestamp);
      events.push(...readToolResult(call, this.directory ?? '').map((event) => ({ ...this.#plans.take(event), at })));
    }
    return events;
  }

  #readNotice({ type, content }: JsonObject): EventBody[] {
    const cause = type === 'error' ? 'error' : content === 'Request cancelled.' ? 'interrupt' : undefined;
    if (!cause || !this.#isInTurn) return [];
    return [{ type: 'turn-broken', cause }];
  }

  #endCopying(): RecordEvent[] {
    const { cause, copies = [] } = this.#copying ?? {};
    this.#copying = undefined;
    const messages = copies.flatMap(withoutContext);
    const prompts = messages.filter(
      ({ message }) => message.type === 'user' && textsIn(message.content).some(holdsWords),
    );
    for (const { message } of prompts) this.#prompts.addCopy(stringIn(message.id), textsIn(message.content));
    const [first] = prompts;
    if (cause !== 'checkpoint' || !first) return [];
    this.#isInTurn = false;
    const back = this.#prompts.returnTo(prompts.map(({ message }) => textsIn(message.content)));
    if (back) return back;
    if (prompts.length > 1 || textIn(messages.at(-1)?.message.content) !== HANDOFF_TAKEN)
      return this.#readOther(messages);
    const [text = ''] = textsIn(first.message.content);
    this.#prompts.add({ id: stringIn(first.message.id), text, offset: first.offset });
    return placed([{ type: 'compaction' }, { type: 'injected', text }], first);
  }

  /** The user has loaded another conversation in place of this one. */
  #readOther(messages: readonly Placed[]): RecordEvent[] {
    this.#prompts.clear();
    const events = messages.flatMap((entry, index) => {
      const { message } = entry;
      if (message.type === 'user') return this.#readPrompt(entry);
      const answers = objectsIn(messages[index + 1]?.message.content);
      const toolCalls = objectsIn(message.content).flatMap(({ functionCall: call }) => {
        if (!isObject(call)) return [];
        const result = answers.filter(({ functionResponse }) => objectIn(functionResponse).id === call.id);
        return { ...call, result, status: result.length > 0 ? 'success' : 'cancelled' };
      });
      return placed(this.#readReply({ ...message, toolCalls }, true), entry);
    });
    return [{ type: 'clear' }, ...events];
  }
}

/** A copy may be several messages joined, so each part is judged by itself. */
const holdsWords = (text: string): boolean => readUserMessage({ content: text }).some(isWords);

function withoutContext({ message, offset }: Placed): Placed[] {
  const content = objectsIn(message.content).filter(({ text }) => !stringIn(text).startsWith(CONTEXT_OPENING));
  return content.length > 0 ? [{ message: { ...message, content }, offset }] : [];
}
