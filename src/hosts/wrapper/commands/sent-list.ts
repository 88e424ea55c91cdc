import type { Item } from '../../../handoff/model.ts';
import { callBack, receiptFor } from '../../../lifecycle/delegation.ts';
import {
  asReturned,
  noteOn,
  type SentTask,
  type SentTasks,
  type Stage,
  sentTasks,
  stageOf,
} from '../../../lifecycle/sent-tasks.ts';
import { counted } from '../../../text/wording.ts';
import { message, problem } from '../../../ui/messages.ts';
import { page } from '../../../ui/pane/pane-dialog.ts';
import type { PaneList, PaneListEntry } from '../../../ui/pane/pane-list.ts';
import type { SessionContext } from '../live/session-context.ts';

/** The receiver says in a file that a task is done. */
const LOOK_MS = 1000;

const SIGNS: Record<Stage | 'done', { marker: string; word: string }> = {
  waiting: { marker: '○', word: 'waiting' },
  taken: { marker: '●', word: 'taken' },
  delivered: { marker: '●', word: 'taken' },
  done: { marker: '✓', word: 'done' },
};

interface Seen extends SentTasks {
  stage: Stage;
}

/** The pane's list of the tasks that this session has sent. It tells the user what becomes of them. */
export class SentList {
  readonly #context: SessionContext;
  readonly #redraw: () => void;
  #seen: Seen[] = [];
  /** The ids of the sendings whose tasks this conversation's marks have shown as delegated. */
  readonly #delegated = new Set<string>();

  constructor(context: SessionContext, redraw: () => void) {
    this.#context = context;
    this.#redraw = redraw;
    context.live.on('change', () => this.#look());
    setInterval(() => this.#look(), LOOK_MS);
  }

  lists(): PaneList[] {
    const entries = this.#seen.flatMap((sent) => sent.tasks.map((task) => this.#entry(sent, task)));
    return entries.length > 0 ? [{ title: 'Sent', entries }] : [];
  }

  #entry(sent: Seen, task: SentTask): PaneListEntry {
    const { marker, word } = SIGNS[task.isDone ? 'done' : sent.stage];
    const isWaiting = sent.stage === 'waiting';
    return {
      ...{ marker, id: `sent ${sent.id} ${task.id}`, text: `${word} · ${task.text}` },
      open: () => page(`Sent to ${sent.receiver}`, `${task.text}\n\nIt is ${word}.`),
      dismissWords: isWaiting ? 'call back' : 'remove',
      dismiss: () => (isWaiting ? void this.#callBack(sent) : this.#remove(sent, task)),
    };
  }

  #look(): void {
    const before = this.#seen;
    this.#seen = sentTasks
      .all()
      .filter(({ sender, source }) => sender === process.pid || source === this.#ownId)
      .sort((one, other) => one.sentAt - other.sentAt)
      .map((sent) => ({ ...sent, stage: stageOf(sent) }));
    for (const sent of this.#seen) {
      const last = before.find(({ id }) => id === sent.id);
      if (!last && sent.stage !== 'delivered') void this.#awaitReceipt(sent);
      this.#callBackIfRestored(sent);
      for (const task of sent.tasks) {
        if (task.isDone && !last?.tasks.some(({ id, isDone }) => id === task.id && isDone)) this.#finish(sent, task);
      }
    }
    if (JSON.stringify(before) !== JSON.stringify(this.#seen)) this.#redraw();
  }

  async #awaitReceipt(sent: SentTasks): Promise<void> {
    const { messages } = this.#context;
    const { arrived, calledBack } = await receiptFor(sent);
    const tasks = counted(sent.tasks.length, 'task');
    if (arrived) messages.say(message('good', `${tasks} delivered to ${sent.receiver}`));
    else if (!calledBack && sentTasks.take(sent.id)) {
      const mend = this.#restore(sent) ? 'Back in section A.' : 'Space restores a task in its review.';
      messages.say(message('warning', `${tasks} did not reach ${sent.receiver}. ${mend}`));
    }
  }

  /** Space and undo in the review put a task back, and it must not be done twice. */
  #callBackIfRestored(sent: Seen): void {
    const marks = this.#context.live.conversation?.journal.marks;
    if (sent.tasks.every(({ id }) => marks?.get(id)?.delegatedTo)) this.#delegated.add(sent.id);
    else if (this.#delegated.delete(sent.id) && sent.stage === 'waiting' && sent.source === this.#ownId) {
      void this.#callBack(sent);
    }
  }

  get #ownId(): string | undefined {
    return this.#context.live.conversation?.session.id;
  }

  async #callBack(sent: SentTasks): Promise<void> {
    const { messages } = this.#context;
    try {
      await callBack(sent);
      this.#restore(sent);
      messages.say(message('good', `Called back ${counted(sent.tasks.length, 'task')} from ${sent.receiver}.`));
    } catch (error) {
      messages.say(problem(error));
    }
    this.#look();
  }

  #finish({ receiver }: SentTasks, task: SentTask): void {
    const { live, messages } = this.#context;
    const note = noteOn(task, `Done by ${receiver}`);
    const written = live.conversation?.journal.marks.get(note.id);
    if (written?.text === note.text) return;
    messages.say(message('good', `${receiver} has done: ${task.text}`));
    if (written && !written.edited) this.#mark([{ ...written, text: note.text }]);
  }

  /** False if they were sent from another conversation's review. */
  #restore(sent: SentTasks): boolean {
    const marks = asReturned(sent, this.#context.live.conversation?.journal.marks.values() ?? []);
    if (marks.length > 0) this.#mark(marks);
    return marks.length > 0;
  }

  #mark(set: Item[]): void {
    const { live, messages } = this.#context;
    try {
      live.requireConversation().journal.changeMarks({ set, unset: [] });
    } catch (error) {
      messages.say(problem(error));
    }
  }

  #remove({ stage, ...sent }: Seen, task: SentTask): void {
    const tasks = sent.tasks.filter(({ id }) => id !== task.id);
    if (tasks.length > 0) sentTasks.write(sent.id, { ...sent, tasks });
    else sentTasks.take(sent.id);
    this.#look();
  }
}
