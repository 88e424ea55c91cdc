import type { Trigger } from '../../agents/agent-event.ts';
import { annotate, type Snapshot } from '../../handoff/edits/annotations.ts';
import { isCurrent, type KeptBrief } from '../../handoff/edits/brief.ts';
import type { Journal, MarkChange } from '../../handoff/edits/journal.ts';
import type { Handoff, Item, Rendering } from '../../handoff/model.ts';
import { type RenderOptions, renderHandoff } from '../../handoff/render/render.ts';
import { saveHandoff } from '../../lifecycle/archive.ts';
import { budgetFor, keepRolling, newHandoffId } from '../../lifecycle/compose.ts';
import { type RollingPlaces, rollingHandoffPath } from '../../lifecycle/rolling-handoff.ts';
import type { Delivery } from '../../lifecycle/state.ts';
import { redact } from '../../secrets/redact.ts';
import type { Settings } from '../../settings/definitions.ts';
import { plainText } from '../../text/plain-text.ts';

/** A handoff exactly as it would be delivered at one moment. */
export interface Revision {
  id: string;
  handoff: Handoff;
  rendering: Rendering;
  focus?: string;
  activity: number;
}

export function deliveryOf(revision: Revision, purpose: Delivery['purpose'], continues?: boolean): Delivery {
  const { id, rendering, handoff, focus, activity } = revision;
  return { id, text: rendering.text, source: handoff.origin.sessionId, purpose, focus, activity, continues };
}

export interface DocumentSource {
  snapshot: Snapshot;
  journal: Journal;
  focus?: string;
  purpose?: RenderOptions['purpose'];
  settings: Pick<Settings, 'budget' | 'addedBudget'> & RollingPlaces;
  /** The time in the handoff's heading. */
  madeAt: Date;
  /** Where the whole handoff lies, for one that is not about to be saved. Empty if nowhere. */
  savedAt?: string;
}

/** The handoff under review. Every change goes to the journal at once, and can be undone. */
export class ReviewDocument {
  revision: Revision;
  readonly #id = newHandoffId();
  readonly #undo: MarkChange[] = [];
  #source: DocumentSource;

  constructor(source: DocumentSource) {
    this.#source = source;
    this.revision = this.#revise();
  }

  get budget(): number {
    return budgetFor(this.#source.purpose, this.#source.settings);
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
    const { journal } = this.#source;
    this.#undo.push({
      set: items.flatMap(({ id }) => journal.marks.get(id) ?? []),
      unset: items.map(({ id }) => id).filter((id) => !journal.marks.has(id)),
    });
    this.#journal(() => journal.changeMarks({ set: items, unset: [] }));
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

  #revise(): Revision {
    const { snapshot, journal, settings, madeAt, purpose } = this.#source;
    const id = this.#id;
    const focus = this.#source.focus && redact(plainText(this.#source.focus));
    const handoff = annotate(snapshot, journal.annotations);
    const savedAt = this.#source.savedAt ?? rollingHandoffPath(settings, handoff.origin);
    const rendering = renderHandoff(handoff, { budget: this.budget, now: madeAt, id, focus, savedAt, purpose });
    return { id, handoff, rendering, focus, activity: snapshot.status.activity };
  }
}
