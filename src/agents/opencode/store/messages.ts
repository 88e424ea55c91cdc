// One message as events.
import { type JsonObject, numberIn, objectIn, stringIn } from '../../../platform/json.ts';
import type { EventBody } from '../../../transcript/events.ts';
import { OUR_PART } from '../protocol.ts';
import type { Message } from './rows.ts';
import { readCall, readResult, readTaskNotice, toolUseIn } from './tools.ts';

/** A longer one is a command's template, which only its subagent reads. */
const LONGEST_TYPED_TASK = 600;

/** An event, with the index of the part that shows it. */
export interface PartEvent {
  event: EventBody;
  part: number;
}

/** What the messages so far mean for the next. */
export interface Preceding {
  isPlanning?: boolean;
  /** When the last step ended, if the turn went on after it. */
  workingUntil?: number;
  lastPrompt?: string;
  /** After a request that was too large, OpenCode compacts and stores the last prompt a second time. */
  mayRepeatPrompt?: boolean;
}

export function completedAt({ info }: Message): number | undefined {
  return numberIn(objectIn(info.time).completed);
}

export function compactionIn({ parts }: Message): JsonObject | undefined {
  return parts.find(({ type }) => type === 'compaction');
}

/** Whether it has taken the conversation's place. */
export function isSummary({ info }: Message): boolean {
  return info.summary === true && Boolean(info.finish) && !info.error;
}

/** Whether it may still change. A tool's call counts once its input is whole. */
export function isUnderWay(part: JsonObject): boolean {
  if (part.type === 'tool') return ['pending', 'running'].includes(stringIn(objectIn(part.state).status));
  return part.type === 'text' && 'time' in part && objectIn(part.time).end === undefined;
}

/** Brings `preceding` up to date. */
export function readMessage(message: Message, preceding: Preceding, directory: string): PartEvent[] {
  const { info } = message;
  if (info.role === 'user') return readPrompt(message, preceding);
  if (info.summary === true) return isSummary(message) ? readSummary(message) : [];
  preceding.workingUntil = info.finish === 'tool-calls' ? completedAt(message) : undefined;
  preceding.mayRepeatPrompt = false;
  return readStep(message, stringIn(objectIn(info.path).cwd) || directory);
}

function byPart({ parts }: Message, read: (part: JsonObject, index: number) => EventBody[]): PartEvent[] {
  return parts.flatMap((each, part) => read(each, part).map((event) => ({ event, part })));
}

function isSaid({ type, synthetic, ignored }: JsonObject): boolean {
  return type === 'text' && !synthetic && !ignored;
}

function saidIn({ parts }: Message): string {
  return parts
    .filter(isSaid)
    .map(({ text }) => stringIn(text))
    .join('\n')
    .trim();
}

/** /init is recorded as its template, with what was typed after it filled in. */
function initIn(text: string): EventBody | undefined {
  const [, filledIn] = text.startsWith('Create or update `AGENTS.md`') ? text.split('(honor these):\n') : [];
  const typed = filledIn?.split('\n## ', 1)[0]?.trim();
  return typed === undefined ? undefined : { type: 'user-words', channel: 'command', about: '/init', text: typed };
}

function readPrompt(message: Message, preceding: Preceding): PartEvent[] {
  const { info, parts, createdAt } = message;
  const text = saidIn(message);
  const isRepeat = preceding.mayRepeatPrompt && text === preceding.lastPrompt;
  const channel = createdAt < (preceding.workingUntil ?? 0) ? 'mid-turn' : 'prompt';
  const first = text && !isRepeat ? parts.findIndex(isSaid) : -1;
  const events = byPart(message, (part, index): EventBody[] => {
    if (index === first) return [initIn(text) ?? { type: 'user-words', channel, text }];
    if (part.type === 'subtask') {
      const about = `/${stringIn(part.command ?? part.agent)}`;
      const prompt = stringIn(part.prompt);
      const text = prompt.length > LONGEST_TYPED_TASK && part.command ? stringIn(part.description) : prompt;
      return [{ type: 'user-words', channel: 'command', text, about }];
    }
    if (objectIn(part.metadata)[OUR_PART]) return [{ type: 'injected', text: stringIn(part.text) }];
    return part.synthetic ? readTaskNotice(stringIn(part.text)) : [];
  });

  const isPlanning = info.agent === 'plan';
  if (isPlanning !== Boolean(preceding.isPlanning)) {
    events.unshift({ event: { type: 'mode', mode: isPlanning ? 'plan' : undefined }, part: 0 });
  }
  preceding.isPlanning = isPlanning;
  preceding.mayRepeatPrompt = compactionIn(message)?.overflow === true;
  preceding.lastPrompt = text || preceding.lastPrompt;
  return events;
}

/** OpenCode marks no part of its own summary as synthetic, and we mark ours. */
function readSummary(message: Message): PartEvent[] {
  return [
    { event: { type: 'compaction', summary: saidIn(message) || undefined }, part: 0 },
    ...byPart(message, ({ synthetic, text }) => (synthetic ? [{ type: 'injected', text: stringIn(text) }] : [])),
  ];
}

function readStep(message: Message, directory: string): PartEvent[] {
  const { info, parts } = message;
  const hasEnded = completedAt(message) !== undefined;
  const hasCalls = parts.some(({ type }) => type === 'tool');
  const events = byPart(message, (part): EventBody[] => {
    if (part.type === 'tool') {
      const use = toolUseIn(part, directory);
      return use.status === 'pending' ? [] : [...readCall(use), ...readResult(use)];
    }
    const text = isSaid(part) && stringIn(part.text).trim();
    // Until a call follows or the step ends, nothing says whether these are the turn's last words.
    return text && (hasEnded || hasCalls) ? [{ type: 'reply', text, final: !hasCalls && !info.error }] : [];
  });
  const part = Math.max(0, parts.length - 1);
  return hasEnded ? [...events, ...endOf(message).map((event) => ({ event, part }))] : events;
}

function endOf(message: Message): EventBody[] {
  const { error, tokens, modelID, providerID } = message.info;
  const cause = objectIn(error).name === 'MessageAbortedError' ? 'interrupt' : 'error';
  const usage: EventBody = {
    type: 'usage',
    tokens: contextSize(objectIn(tokens)) || undefined,
    model: stringIn(modelID) || undefined,
    provider: stringIn(providerID) || undefined,
    repliedAt: completedAt(message),
  };
  return error ? [{ type: 'turn-broken', cause }, usage] : [usage];
}

/** As OpenCode counts it when it decides to compact. */
function contextSize({ total, input, output, cache }: JsonObject): number {
  const { read, write } = objectIn(cache);
  return numberIn(total) || [input, output, read, write].reduce<number>((sum, each) => sum + (numberIn(each) ?? 0), 0);
}
