import type { Project } from '../../../git/project.ts';
import { type Lesson, Lessons } from '../../../memory/lessons.ts';
import type { MemoryStore } from '../../../memory/store.ts';
import { message, problem } from '../../../ui/messages.ts';
import type { Overview } from '../../../ui/pane/overview.ts';
import { prompt } from '../../../ui/pane/pane-dialog.ts';
import type { PaneList } from '../../../ui/pane/pane-list.ts';
import type { SessionContext } from '../live/session-context.ts';

/** Keeps the pane's list of lessons in step with the conversation, and acts on the user's answers. */
export class OfferedLessons {
  readonly #context: SessionContext;
  readonly #lessons: Lessons;
  #offered: Lesson[] = [];
  #lastSeen?: string;

  constructor(context: SessionContext, store: MemoryStore, project: Project) {
    this.#context = context;
    this.#lessons = new Lessons(store, project);
  }

  follow(): void {
    this.#context.live.prependListener('change', (overview) => this.#look(overview));
  }

  list(): PaneList {
    const entries = this.#offered.map((lesson) => ({
      id: `lesson ${lesson.text}`,
      marker: '?',
      text: lesson.text,
      open: () =>
        prompt({
          title: 'A lesson for MEMORY.md',
          verb: 'keep',
          text: lesson.text,
          answered: (wording) => this.#accept(lesson, wording),
        }),
      dismiss: () => {
        this.#lessons.dismiss(lesson);
        this.#offered = this.#lessons.offered();
      },
    }));
    return { title: 'Lessons to keep', entries };
  }

  #look({ session }: Overview): void {
    const { live, messages } = this.#context;
    const seen = JSON.stringify(session?.teachings ?? null);
    if (seen === this.#lastSeen) return;
    this.#lastSeen = seen;
    try {
      const { conversation } = live;
      if (session && conversation?.session.id === session.id) {
        const teachings = { ...session.teachings, origin: { sessionId: session.id } };
        this.#lessons.notice(teachings, conversation.journal.firstTranscript ?? conversation.session.transcript);
      }
      this.#offered = this.#lessons.offered();
    } catch (error) {
      messages.say(problem(error));
    }
  }

  async #accept(lesson: Lesson, wording: string): Promise<void> {
    await this.#lessons.accept(lesson, wording);
    this.#offered = this.#lessons.offered();
    this.#context.messages.say(message('good', `Added to ${this.#lessons.path}`));
  }
}
