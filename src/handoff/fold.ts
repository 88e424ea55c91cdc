import type { GitState } from '../git/git-state.ts';
import type { SessionEvent } from '../session/events.ts';
import { ApprovedPlan } from './extract/approved-plan.ts';
import { ChangedFiles } from './extract/changed-files.ts';
import { Decisions } from './extract/decisions.ts';
import { Dialogue } from './extract/dialogue.ts';
import type { Extractor, Scene } from './extract/extractor.ts';
import { Failures } from './extract/failures.ts';
import { FollowUps } from './extract/follow-ups.ts';
import { gitItems } from './extract/git.ts';
import { Jobs } from './extract/jobs.ts';
import { Lookups } from './extract/lookups.ts';
import { Mends } from './extract/mends.ts';
import { Messages } from './extract/messages.ts';
import { OpenTurn } from './extract/open-turn.ts';
import { OwedGit } from './extract/owed-git.ts';
import { RecentCommands } from './extract/recent-commands.ts';
import { Replies } from './extract/replies.ts';
import { Rules } from './extract/rules.ts';
import { Skills } from './extract/skills.ts';
import { TaskBoard } from './extract/task-board.ts';
import type { Handoff, Item } from './model.ts';
import type { HandoffOptions } from './options.ts';
import { findHandoff, itemsOf } from './parse.ts';
import { inReadingOrder } from './topics.ts';

/** Some 700 tool calls: far more than any failure, command or announced step stays in a handoff. */
const RECENT_EVENTS = 2000;

interface Surroundings {
  directory(): string;
  /** Whether that session's own events come through this fold. */
  isRead(sessionId: string): boolean;
}

/** Folds a session's events into the items of its handoff. */
export class Fold {
  readonly #surroundings: Surroundings;
  readonly #dialogue = new Dialogue();
  readonly #finished = new Set<string>();
  readonly #scene: Scene;
  readonly #extractors: Extractor[];
  /** Those whose facts do not lapse, and which therefore need the distant past too. */
  readonly #lasting: Extractor[];
  readonly #messages: Messages;
  readonly #followUps: FollowUps;
  readonly #files: ChangedFiles;
  readonly #mends: Mends;
  /** Pins and drafts from handoffs whose journal we may not have. No extractor could find them again. */
  readonly #keepsakes = new Map<string, Item>();

  constructor(options: HandoffOptions, surroundings: Surroundings) {
    const scene: Scene = {
      options,
      dialogue: this.#dialogue,
      finished: this.#finished,
      isDistant: false,
      directory: surroundings.directory,
    };
    const rules = new Rules();
    this.#scene = scene;
    this.#surroundings = surroundings;
    this.#messages = new Messages(scene, rules);
    this.#followUps = new FollowUps(scene, () => board.openSubjects());
    const board: TaskBoard = new TaskBoard(scene, this.#followUps);
    this.#files = new ChangedFiles(scene);
    this.#mends = new Mends(scene);
    const [owedGit, failures] = [new OwedGit(scene), new Failures(scene)];
    const lookups = new Lookups(scene, this.#files, () => board.openTexts());
    const passing = [this.#mends, new Replies(scene), lookups, new RecentCommands(scene)];
    // Section A lists its tasks in this order.
    this.#extractors = [
      ...[board, new OpenTurn(scene), this.#followUps, owedGit, new Jobs(scene), failures, new ApprovedPlan(scene)],
      ...[rules, new Decisions(), this.#messages, this.#files, new Skills(), ...passing],
    ];
    const forgetful: Extractor[] = [owedGit, failures, ...passing];
    this.#lasting = this.#extractors.filter((extractor) => !forgetful.includes(extractor));
  }

  take(events: readonly SessionEvent[]): void {
    for (const [index, event] of events.entries()) {
      this.#scene.isDistant = index < events.length - RECENT_EVENTS;
      if (event.type === 'injected') this.#receive(event);
      for (const beat of this.#dialogue.follow(event)) {
        for (const extractor of this.#scene.isDistant ? this.#lasting : this.#extractors) extractor.take(beat);
      }
    }
  }

  result(git: GitState): Pick<Handoff, 'items' | 'finished' | 'mends'> {
    const extracted = [...this.#extractors.flatMap((extractor) => extractor.items()), ...gitItems(git, this.#files)];
    const finished = [...this.#finished, ...extracted.filter(({ done }) => done).map(({ id }) => id)];
    const keepsakes = [...this.#keepsakes.values()].map((item) =>
      item.kind === 'task' && finished.includes(item.id) ? { ...item, active: false, done: true } : item,
    );
    const kept = new Set(keepsakes.map(({ text }) => text));
    const open = extracted.filter(({ done, text }) => !done && text !== '' && !kept.has(text));
    const items = firstOfEachId([...keepsakes, ...open]);
    // Only one task is the one in progress, and it comes first.
    const active = items.find((item) => item.active);
    const rest = items
      .filter((item) => item !== active)
      .map((item) => (item.active ? { ...item, active: false } : item));
    return { items: inReadingOrder(active ? [active, ...rest] : rest), finished, mends: this.#mends.texts() };
  }

  /** A handoff is never nested in the next: it is taken apart, and only if its own session cannot be read. */
  #receive({ text, source }: Extract<SessionEvent, { type: 'injected' }>): void {
    const handoff = findHandoff(text);
    if (!handoff) return;
    const items = itemsOf(handoff.entries).map((item) => ({ ...item, source }));
    if (this.#surroundings.isRead(handoff.origin.sessionId)) {
      this.#followUps.watch(items);
    } else {
      // The header comes first in a handoff, but its latest instruction is newer than the messages below.
      for (const item of items.toSorted((a, b) => Number(a.topic === 'latest') - Number(b.topic === 'latest'))) {
        if (item.pinned || item.topic === 'insight' || (item.origin === 'drafted' && item.kind !== 'task')) {
          this.#keepsakes.set(item.id, item);
        }
        for (const extractor of this.#extractors) extractor.inherit?.(item);
      }
    }
    if (handoff.purpose !== 'background') return;
    this.#messages.expectNewGoal(
      this.#dialogue.requests.find((request) => request.source.transcript === source.transcript),
    );
  }
}

function firstOfEachId(items: readonly Item[]): Item[] {
  const byId = new Map<string, Item>();
  for (const item of items) if (!byId.has(item.id)) byId.set(item.id, item);
  return [...byId.values()];
}
