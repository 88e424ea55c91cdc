import type { Trigger } from '../../agents/agent-event.ts';
import { type Changes, changesSince } from '../../handoff/changes.ts';
import { annotate, type Snapshot } from '../../handoff/edits/annotations.ts';
import { isCurrent, type KeptBrief } from '../../handoff/edits/brief.ts';
import type { Journal, MarkChange } from '../../handoff/edits/journal.ts';
import type { Emphasis } from '../../handoff/facts/emphasis.ts';
import type { Handoff, Item, Rendering } from '../../handoff/model.ts';
import { type RenderOptions, renderHandoff } from '../../handoff/render/render.ts';
import { saveHandoff } from '../../lifecycle/archive.ts';
import { budgetFor, keepRolling, newHandoffId } from '../../lifecycle/compose.ts';
import { type RollingPlaces, rollingHandoffPath } from '../../lifecycle/rolling-handoff.ts';
import type { Delivery } from '../../lifecycle/state.ts';
import { redact, redactStored } from '../../secrets/redact.ts';
import type { Settings } from '../../settings/definitions.ts';
import { plainText } from '../../text/plain-text.ts';

/** A handoff exactly as it would be delivered at one moment. */
export interface Revision {
  id: string;
  handoff: Handoff;
  rendering: Rendering;
  budget: number;
  focus?: string;
  activity: number;
}

export function deliveryOf(revision: Revision, purpose: Delivery['purpose'], continues?: boolean): Delivery {
  const { id, rendering, handoff, focus, activity } = revision;
  return { id, text: rendering.text, source: handoff.origin.sessionId, purpose, focus, activity, continues };
}

export interface DocumentSource extends Pick<RenderOptions, 'tools' | 'isForAnother'> {
  snapshot: Snapshot;
  journal: Journal;
  focus?: string;
  purpose?: RenderOptions['purpose'];
  settings: Pick<Settings, 'budget' | 'addedBudget'> & RollingPlaces;
  /** The time in the handoff's heading. */
  madeAt: Date;
  /** Where the whole handoff lies, for one that is not about to be saved. Empty if nowhere. */
  savedAt?: string;
  /** The conversation's last reviewed handoff. */
  last?: Handoff;
  /** Reads the running conversation again. */
  read?(emphasis: Emphasis): Promise<Snapshot>;
}

/** The handoff under review. Every change goes to the journal at once, and can be undone. */
export class ReviewDocument {
  revision: Revision;
  readonly #id = newHandoffId();
  #undo: MarkChange[] = [];
  #source: DocumentSource;
  /** As the user has changed it, for a handoff that only adds to a conversation. */
  #addedBudget?: number;
  /** The last before the user changed the budget. */
  #atFirstBudget?: Revision;
  #changes?: { of: Revision; found: Changes };

  constructor(source: DocumentSource) {
    this.#source = source;
    this.revision = this.#revise();
  }

  get budget(): number {
    return this.revision.budget;
  }

  get changes(): Changes | undefined {
    const { revision } = this;
    const { last } = this.#source;
    if (last && this.#changes?.of !== revision)
      this.#changes = { of: revision, found: changesSince(last, revision.handoff) };
    return this.#changes?.found;
  }

  /** While the budget is another than the review opened with. */
  get fatesAtFirstBudget(): Rendering['fates'] | undefined {
    return this.#atFirstBudget?.budget === this.revision.budget ? undefined : this.#atFirstBudget?.rendering.fates;
  }

  /** The turn in which its brief was written, if the conversation has moved on since. */
  get briefOutdatedSince(): number | undefined {
    const { brief } = this.#source.journal;
    return brief && !isCurrent(brief, this.revision.handoff) ? brief.position.turn : undefined;
  }

  /** Whether it has a brief of the conversation as that is now, with the same focus. */
  get isBriefed(): boolean {
    const { brief } = this.#source.journal;
    const { handoff, focus } = this.revision;
    return brief !== undefined && isCurrent(brief, handoff) && (!focus || brief.focus === focus);
  }

  /** Takes in a newer reading of the transcript, or new focus text. */
  rebase(change: Partial<Pick<DocumentSource, 'snapshot' | 'focus'>>): void {
    this.#source = { ...this.#source, ...change };
    this.revision = this.#revise();
  }

  mark(items: Item[]): void {
    if (items.length === 0) return;
    const { journal } = this.#source;
    this.#undo.push({
      set: items.flatMap(({ id }) => journal.marks.get(id) ?? []),
      unset: items.map(({ id }) => id).filter((id) => !journal.marks.has(id)),
    });
    this.#journal(() => journal.changeMarks({ set: items, unset: [] }));
  }

  /** Pins these items, and all of these turns, with the steps and the words that the log had already let go. */
  async keepWhole(turns: number[], items: Item[]): Promise<void> {
    const { read, snapshot, journal } = this.#source;
    const whole = annotate((await read?.({ wholeTurns: turns })) ?? snapshot, journal.annotations);
    const isOfTurns = ({ log }: Item): boolean => log !== undefined && turns.includes(log.turn);
    const kept = [...items.filter((item) => !isOfTurns(item)), ...whole.items.filter(isOfTurns)];
    this.mark(kept.map((item) => ({ ...item, pinned: true, dropped: false })));
  }

  /** For a handoff that takes a conversation's place, it lasts as long as that conversation. */
  setBudget(characters: number): void {
    this.#atFirstBudget ??= this.revision;
    this.#journal(() => {
      if (this.#isWhole) this.#source.journal.keepBudget(characters);
      else this.#addedBudget = characters;
    });
  }

  /** After the user has masked a value. Reading again also finds it where a cut had split it. */
  async redactAnew(): Promise<void> {
    const { journal, read, focus, snapshot, last } = this.#source;
    journal.redactAnew();
    this.#undo = redactStored(this.#undo);
    this.#source = { ...this.#source, last: last && redactStored(last) };
    // At once, so that no Enter can send it meanwhile.
    this.rebase({ snapshot: redactStored(snapshot) });
    if (read) this.rebase({ snapshot: redactStored(await read({ focus })) });
  }

  /** False when there is nothing to undo. */
  undo(): boolean {
    const change = this.#undo.pop();
    if (change) this.#journal(() => this.#source.journal.changeMarks(change));
    return change !== undefined;
  }

  keepBrief(brief: KeptBrief): void {
    this.#journal(() => this.#source.journal.keepBrief(brief));
  }

  /** Throws a `Failure` unless the revision, and every edit behind it, is on the disk. */
  save({ id, handoff, rendering, focus }: Revision, project: string, trigger: Trigger): void {
    this.#source.journal.flush();
    keepRolling(handoff, this.#source.settings, trigger, focus);
    const unreviewed = trigger === 'auto' || undefined;
    saveHandoff(project, { id, savedAt: new Date().toISOString(), text: rendering.text, focus, unreviewed, handoff });
  }

  /** A change that the disk refuses still shows, and the error still reaches the caller. */
  #journal(write: () => void): void {
    try {
      write();
    } finally {
      this.revision = this.#revise();
    }
  }

  get #isWhole(): boolean {
    return (this.#source.purpose ?? 'continue') === 'continue';
  }

  #revise(): Revision {
    const { snapshot, journal, settings, madeAt, purpose, tools, isForAnother } = this.#source;
    const budget = (this.#isWhole ? journal.budget : this.#addedBudget) ?? budgetFor(purpose, settings);
    const id = this.#id;
    const focus = this.#source.focus && redact(plainText(this.#source.focus));
    const handoff = annotate(snapshot, journal.annotations);
    const savedAt = this.#source.savedAt ?? rollingHandoffPath(settings, handoff.origin);
    const rendering = renderHandoff(handoff, { budget, now: madeAt, id, focus, savedAt, purpose, tools, isForAnother });
    return { id, handoff, rendering, budget, focus, activity: snapshot.status.activity };
  }
}
