import type { SessionEvent } from '../../transcript/events.ts';
import type { Carried } from './carried.ts';
import { intentOf, type Message, messageFrom } from './message.ts';

const MOST_OPEN_REQUESTS = 4;

/** From one prompt of the user's to the next. Turn 0 is whatever comes before the first. */
export interface Turn {
  number: number;
  entries: Entry[];
}

type Content = Exclude<SessionEvent, { type: 'user-words' }> | Message | Carried;

/** `order` counts through the whole conversation. */
export type Entry = Content & { turn: Turn; order: number };
export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;

/** A reply with which the agent stopped and waited for the user. */
export interface Conclusion {
  reply: EntryOf<'reply'>;
  /** What the user had asked since the conclusion before. */
  requests: readonly EntryOf<'message'>[];
  /** Whether the agent had changed files, or had a subagent work for it. */
  worked: boolean;
  usedTools: boolean;
}

/** What has happened since the last conclusion. */
export interface OpenWork extends Omit<Conclusion, 'reply'> {
  reply?: EntryOf<'reply'>;
  /** Whether the agent has said or done anything since the last request. */
  begun: boolean;
  brokenBy?: EntryOf<'turn-broken'>;
}

const NO_WORK: OpenWork = { requests: [], worked: false, usedTools: false, begun: false };

/** Sorts a session's events into turns. Older transcripts do not say which reply ends one: only what comes next does. */
export class Conversation {
  readonly turns: Turn[] = [{ number: 0, entries: [] }];
  /** The last thing that the user or the agent said or did. */
  latest?: Entry;
  readonly #byType = new Map<Entry['type'], Entry[]>();
  readonly #conclusions: Conclusion[] = [];
  #work = { ...NO_WORK };
  #count = 0;
  /** The `order` of the user's own last /clear. */
  #clearedAt = 0;

  get current(): Turn {
    return this.turns.at(-1) as Turn;
  }

  /** With the last reply, for as long as that looks like the end of its turn. */
  get conclusions(): readonly Conclusion[] {
    const pending = this.#pendingConclusion();
    return pending ? [...this.#conclusions, pending] : this.#conclusions;
  }

  get openWork(): OpenWork {
    return this.#pendingConclusion() ? NO_WORK : this.#work;
  }

  /** The very last call, if the transcript ends before its result. It may well have run. */
  get pendingCall(): EntryOf<'tool-call'> | undefined {
    const last = this.current.entries.findLast(({ type }) => type !== 'mode');
    return last?.type === 'tool-call' && (last.command || last.edit) ? last : undefined;
  }

  /** The handoffs that stand in for sessions which cannot be read. */
  get unread(): EntryOf<'carried'>[] {
    return this.all('carried').filter(({ isRead }) => !isRead);
  }

  all<Type extends Entry['type']>(type: Type): readonly EntryOf<Type>[] {
    return (this.#byType.get(type) ?? []) as EntryOf<Type>[];
  }

  /** What came before the user's own /clear is background: it sets no goal, and leaves nothing owed. */
  isOwn({ order }: { order: number }): boolean {
    return order > this.#clearedAt;
  }

  /** As `all`, less the background. */
  own<Type extends Entry['type']>(type: Type): readonly EntryOf<Type>[] {
    return this.all(type).filter((entry) => this.isOwn(entry));
  }

  take(event: SessionEvent | Carried): void {
    if (event.type === 'user-words') this.#hear(messageFrom(event));
    else if (event.type === 'withdrawn') this.#withdraw(event.text.trim());
    else if (event.type === 'carried') this.#receive(event);
    else if (event.isAside) this.#index(event);
    else this.#follow(event);
  }

  #follow(event: Exclude<SessionEvent, { type: 'user-words' }>): void {
    const isAct = event.type === 'reply' || event.type === 'tool-call';
    const followsWait = event.type === 'job-end' || event.type === 'next-session' || event.type === 'woken';
    if (followsWait || ((isAct || event.type === 'turn-broken') && this.#work.reply?.final)) this.#conclude();
    const entry = this.#add(event);
    const work = this.#work;
    if (isAct) {
      this.latest = entry;
      work.begun = true;
      work.brokenBy = undefined;
    }
    if (entry.type === 'reply') work.reply = entry;
    if (entry.type === 'tool-call') work.usedTools = true;
    if (entry.type === 'file-change' || entry.type === 'report') work.worked = true;
    if (entry.type === 'turn-broken' && (work.begun || work.requests.length > 0)) work.brokenBy = entry;
  }

  #hear(message: Message): void {
    const { channel, words } = message;
    const opensTurn = channel === 'prompt' || channel === 'command' || channel === 'goal';
    // A queued message is recorded when it is typed, and again when the agent is given it.
    if (channel === 'prompt' || channel === 'mid-turn') this.#withdraw(words);
    if (opensTurn || this.#work.reply?.final) this.#conclude();
    if (opensTurn) this.turns.push({ number: this.current.number + 1, entries: [] });
    const entry = this.#add(message);
    if (channel === 'focus') return;
    this.latest = entry;
    const work = this.#work;
    work.brokenBy = undefined;
    // A new request after an interrupt takes the place of the old one; "go on" does not.
    if (channel === 'answer' || (work.requests.length > 0 && intentOf(entry) === 'approval')) return;
    work.requests = [...(opensTurn ? [] : work.requests), entry].slice(-MOST_OPEN_REQUESTS);
    work.begun = false;
  }

  #withdraw(words: string): void {
    const { entries } = this.current;
    const queued = this.all('message').findLast(
      (message) => message.turn !== this.current || (message.channel === 'mid-turn' && message.words === words),
    );
    if (queued?.turn !== this.current) return;
    for (const list of [entries, this.#byType.get('message') ?? []]) list.splice(list.lastIndexOf(queued), 1);
    this.#work.requests = this.#work.requests.filter((request) => request !== queued);
    if (this.latest === queued) this.latest = entries.findLast(({ type }) => type === 'reply' || type === 'tool-call');
  }

  #receive(carried: Carried): void {
    this.#conclude();
    // A hook's context may be recorded after the prompt that it came with.
    const hasBegun =
      this.#byType.has('reply') || this.#byType.has('tool-call') || this.all('carried').some(({ opens }) => opens);
    const opens = !hasBegun && carried.purpose !== 'reference';
    if (carried.purpose === 'background') this.#clearedAt = this.all('next-session').at(-1)?.order ?? 0;
    if (opens) for (const turn of this.turns) turn.number += carried.lastTurn;
    this.#add({ ...carried, opens });
  }

  #add<Added extends Content>(content: Added): Added & Entry {
    const entry = this.#index(content);
    entry.turn.entries.push(entry);
    return entry;
  }

  #index<Added extends Content>(content: Added): Added & Entry {
    const entry = Object.assign(content, { turn: this.current, order: ++this.#count }) as Added & Entry;
    if (!this.#byType.get(entry.type)?.push(entry)) this.#byType.set(entry.type, [entry]);
    return entry;
  }

  #pendingConclusion(): Conclusion | undefined {
    const { reply, requests, worked, usedTools, brokenBy } = this.#work;
    if (!reply || brokenBy || !(reply.final ?? (reply === this.latest && !reply.text.endsWith(':')))) return undefined;
    return { reply, requests, worked, usedTools };
  }

  #conclude(): void {
    const conclusion = this.#pendingConclusion();
    if (!conclusion) return;
    this.#conclusions.push(conclusion);
    this.#work = { ...NO_WORK };
  }
}
