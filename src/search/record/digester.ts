import { createHash } from 'node:crypto';
import { Journal } from '../../handoff/edits/journal.ts';
import { shownPath } from '../../handoff/facts/paths.ts';
import { makeItem } from '../../handoff/item.ts';
import type { Handoff, LogRole, Topic } from '../../handoff/model.ts';
import { ReceivedHandoffs } from '../../handoff/received-handoffs.ts';
import { findHandoff } from '../../handoff/render/parse.ts';
import { inReadingOrder } from '../../handoff/topics.ts';
import { BlankSession, HandoffTracker, windowOf } from '../../handoff/tracker.ts';
import { redactionStamp } from '../../secrets/own-rules.ts';
import type { HandoffOptions } from '../../settings/handoff-options.ts';
import { oneLine } from '../../text/plain-text.ts';
import type { SessionEvent } from '../../transcript/events.ts';
import { EmptyTranscript } from '../../transcript/jsonl/read-records.ts';
import { type OpenSession, openSession } from '../../transcript/open-session.ts';
import type { SessionInfo, SessionSource } from '../../transcript/session-source.ts';
import { unreadable } from '../../transcript/unreadable.ts';
import { type Entry, TRAIL_STEP } from '../entry.ts';
import { labelFrom } from '../passages.ts';
import { projectOf } from '../projects.ts';
import type { Digest } from './digest-format.ts';
import { LONGEST_KEPT, TurnRecorder } from './turn-recorder.ts';

/** A shorter prompt is a greeting or a go-ahead, and names nothing. */
const SHORTEST_TITLE = 18;
const REPLIES: readonly LogRole[] = ['conclusion', 'accepted', 'remark'];
/** Longer than what is kept, so that it shows what has been cut. */
const LONGEST_READ = 1.5 * LONGEST_KEPT;

export interface Transcript {
  source: SessionSource;
  file: SessionInfo;
}

export function stampOf({ location, modifiedAt, title }: SessionInfo): string {
  return JSON.stringify([location, modifiedAt, title]);
}

/** A turn's number depends on the sessions before it too, and on how much of them is read. */
export function basisOf({ source, file }: Transcript, options: HandoffOptions): string {
  const chain = [...Journal.ofSession(file.id).earlier, file.location];
  return JSON.stringify([
    redactionStamp(),
    windowOf(options),
    chain.map((location) => [location, source.measure(location)]),
  ]);
}

/** All that has been read. It is thrown away if the transcript is rewritten. */
class Reading {
  readonly handoffs = new ReceivedHandoffs(LONGEST_READ);
  readonly recorder = new TurnRecorder();
  readonly changed = new Set<string>();
  session?: OpenSession;
  directory?: string;
  /** The first words of anybody's, and the user's first that say something. */
  opening?: string;
  request?: string;
  /** The session whose handoff came first. */
  giver?: string;
}

/**
 * Makes a session's digest, and makes it again as the session grows. The tracker reads as it does for every handoff,
 * cutting texts and skimming the distant past, so the turns' text is read beside it.
 */
export class Digester {
  readonly #transcript: Transcript;
  readonly #options: HandoffOptions;
  #tracked?: { earlier: string[]; tracker: HandoffTracker };
  #reading = new Reading();

  constructor(transcript: Transcript, options: HandoffOptions) {
    this.#transcript = transcript;
    this.#options = options;
  }

  /** Reads what is new. Nothing, if no conversation has begun. `before` may know a project that has since gone. */
  async digest(before?: Entry): Promise<Digest | undefined> {
    const { file } = this.#transcript;
    const basis = basisOf(this.#transcript, this.#options);
    const redaction = redactionStamp();
    const { tracker, earlier } = this.#track();
    try {
      // In this order, so that the tracker has a number for every message.
      await this.#readOn();
      await tracker.catchUp();
    } catch (error) {
      if (error instanceof BlankSession || error instanceof EmptyTranscript) return undefined;
      throw unreadable(file.location, error);
    }
    const { recorder, changed, opening, giver, session } = this.#reading;
    if (opening === undefined && changed.size === 0) return undefined;
    const branch = tracker.labels.branch && labelFrom(tracker.labels.branch);
    const handoff = withBranchAlone(tracker.handoff({ type: 'no-repository' }), branch);
    const record = recorder.record(tracker.conversation());
    return {
      ...{ stamp: stampOf(file), basis, redaction, handoff, record, activity: tracker.status().activity },
      entry: { ...this.#entry(tracker, handoff), branch, project: projectOf(tracker.directory, before?.project) },
      learntAt: [...(session?.learntAt ?? [])],
      files: Array.from(changed, (path) => shownPath(path, tracker.directory)),
      continues: record.turns[0] ? { path: earlier.at(-1), id: giver } : undefined,
    };
  }

  /** A journal learns what came before its session a moment after that has begun. */
  #track(): { earlier: string[]; tracker: HandoffTracker } {
    const { source, file } = this.#transcript;
    const { earlier, undone } = Journal.ofSession(file.id);
    if (this.#tracked?.earlier.length !== earlier.length) {
      const setup = { transcript: file.location, earlier, undone, sources: [source], options: this.#options };
      this.#tracked = { earlier, tracker: new HandoffTracker(setup) };
    }
    return this.#tracked;
  }

  async #readOn(): Promise<void> {
    const { source, file } = this.#transcript;
    const reading = this.#reading;
    const options = { window: windowOf(this.#options), longestText: LONGEST_READ };
    reading.session ??= await openSession(file.location, [source], options);
    const growth = await reading.session.advance((read) => {
      for (const event of reading.handoffs.sort(read)) this.#take(event);
    });
    if (growth !== 'rewritten') return;
    this.#reading = new Reading();
    await this.#readOn();
  }

  #take(event: SessionEvent): void {
    const reading = this.#reading;
    reading.directory ??= reading.session?.progress().directory;
    reading.recorder.take(event, reading.directory ?? '');
    if (event.type === 'file-change') reading.changed.add(event.path);
    if (event.type === 'injected') reading.giver ??= giverOf(event.text);
    const words = event.type === 'command' ? event.command : 'text' in event && event.type !== 'injected' && event.text;
    if (!words || (reading.opening && reading.request)) return;
    const line = oneLine(words).normalize();
    reading.opening ||= line;
    if (event.type === 'user-words' && line.length >= SHORTEST_TITLE) reading.request ??= line;
  }

  #entry({ directory, labels }: HandoffTracker, { items }: Handoff): Entry {
    const { source, file } = this.#transcript;
    const { opening = '', request } = this.#reading;
    const said = (topic: Topic): string | undefined => items.findLast((item) => item.topic === topic)?.text;
    const lastReply = items.findLast(({ log }) => log && REPLIES.includes(log.role))?.text;
    return {
      ...{ kind: 'session', id: file.id, sessionId: file.id, agent: source.agent, path: file.location, directory },
      title: labelFrom(file.title ?? labels.title ?? request ?? said('goal') ?? opening),
      updatedAt: Date.parse(labels.activeAt ?? '') || Math.round(file.modifiedAt),
      lead: labelFrom(lastReply ?? said('latest') ?? said('goal') ?? opening),
      trail: labels.promptKeys?.map((key) => hashOf(key + opening)).join(''),
    };
  }
}

/** A reference lends a conversation no turns. */
function giverOf(text: string): string | undefined {
  const handoff = findHandoff(text);
  return handoff?.purpose === 'reference' ? undefined : handoff?.origin.sessionId;
}

/** The working tree of today says nothing of a past session's, so only what the transcript records is kept. */
function withBranchAlone(handoff: Handoff, branch: string | undefined): Handoff {
  const items = handoff.items.filter(({ section }) => section !== 'C');
  if (branch) items.push(makeItem('git', `The session was on branch \`${branch}\`.`, { key: 'branch' }));
  return { ...handoff, items: inReadingOrder(items) };
}

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, TRAIL_STEP);
}
