import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Agent } from '../../../agents/agent.ts';
import { findExecutable } from '../../../agents/find-executable.ts';
import { AGENTS, DEFAULT_AGENT } from '../../../agents/registry.ts';
import { CONTINUE_PROMPT } from '../../../handoff/continue-prompt.ts';
import { runningSessions } from '../../../lifecycle/launches.ts';
import { rollingHandoffPath } from '../../../lifecycle/rolling-handoff.ts';
import { isWithin } from '../../../platform/confined.ts';
import { Failure } from '../../../platform/failure.ts';
import type { Entry } from '../../../search/entry.ts';
import { compose } from '../../../search/merge-handoffs.ts';
import type { SearchProcess } from '../../../search/process/search-process.ts';
import { hasTranscript } from '../../../search/situation.ts';
import type { Settings } from '../../../settings/definitions.ts';
import type { Terminal } from '../../../terminal/terminal.ts';
import { oneLine, plainText } from '../../../text/plain-text.ts';
import { agoOf } from '../../../text/wording.ts';
import { copyAndTell } from '../../../ui/clipboard.ts';
import { message } from '../../../ui/messages.ts';
import type { Action } from '../../../ui/picker/picker.ts';
import { ReviewDocument, type Revision } from '../../../ui/review/review-document.ts';
import type { ReviewWindow } from '../../../ui/review/review-window.ts';
import type { Message } from '../../../ui/view.ts';

export interface ActionParts {
  project: string;
  settings: Settings;
  terminal: Terminal;
  window: ReviewWindow;
  search: SearchProcess['remote'];
  say(said: Message): void;
  /** Adds to the running conversation, if there is one, and closes the picker. */
  add?(revision: Revision, continues: boolean): Promise<void>;
  /** Closes the picker, and gives the terminal to another agent. */
  start(agent: Agent, args: string[], directory: string): void;
}

/** All that can be done with the entries that the user has chosen. */
export class Actions {
  readonly #parts: ActionParts;
  readonly #entries: readonly Entry[];
  readonly #first: Entry;
  readonly #agent: Agent;

  constructor(parts: ActionParts, entries: readonly [Entry, ...Entry[]]) {
    this.#parts = parts;
    this.#entries = entries;
    [this.#first] = entries;
    this.#agent = AGENTS.find(({ id }) => id === this.#first.agent) ?? DEFAULT_AGENT;
  }

  list(): Action[] {
    const { add } = this.#parts;
    const agent = this.#agent;
    const isAlone = this.#entries.length === 1;
    const actions: (Action | false | undefined)[] = [
      add && { command: 'accept', label: 'Review, then add to this conversation', run: () => this.#add('whole') },
      add && { command: 'tasks', label: 'Review, then add its tasks alone', run: () => this.#add('tasks') },
      {
        command: 'fresh',
        label: `Review, then start ${agent.name} afresh from it`,
        run: () => this.#start(agent),
      },
      ...AGENTS.filter((other) => other !== agent).map(
        (other): Action => ({
          command: 'other',
          label: `Review, then start ${other.name} from it`,
          run: () => this.#start(other),
        }),
      ),
      isAlone &&
        this.#first.kind === 'session' && {
          command: 'resume',
          label: `Resume it in ${agent.name}`,
          run: async () => this.#resume(),
        },
      { command: 'copy', label: 'Copy the handoff', run: () => this.#copy() },
      { label: 'Review, then export it as a bundle', run: () => this.#export() },
      this.#forgetting(),
      isAlone && this.#excluding(),
    ];
    return actions.flatMap((action) => action || []);
  }

  async #document(part: 'whole' | 'tasks'): Promise<{ document: ReviewDocument; situation?: Message }> {
    const { search, settings } = this.#parts;
    const recollections = await Promise.all(this.#entries.map((entry) => search.recollect(entry)));
    const { snapshot, journal } = compose(recollections, part);
    const whole =
      this.#first.kind === 'session' ? rollingHandoffPath(settings, snapshot.handoff.origin) : this.#first.path;
    const isAlone = recollections.length === 1;
    const savedAt = isAlone && existsSync(whole) ? whole : '';
    const madeAt = new Date(Math.max(...this.#entries.map(({ updatedAt }) => updatedAt)));
    const situation = isAlone ? message('plain', recollections[0]?.situation.text ?? '') : undefined;
    return { document: new ReviewDocument({ snapshot, journal, settings, madeAt, savedAt }), situation };
  }

  async #review(
    part: 'whole' | 'tasks',
    { enterDoes, note }: { enterDoes?: string; note?: string },
    accept: (revision: Revision, continues: boolean) => Promise<void>,
  ): Promise<undefined> {
    const { document, situation } = await this.#document(part);
    const { title, updatedAt } = this.#first;
    const subject =
      this.#entries.length > 1 ? `${this.#entries.length} merged` : `${agoOf(updatedAt, Date.now())} · ${title}`;
    await this.#parts.window.open({
      ...{ document, enterDoes, purpose: 'add', message: situation },
      subtitle: oneLine(plainText(note ? `${note} · ${subject}` : subject)),
      async choose(choice) {
        if (choice.type === 'accept') await accept(choice.revision, choice.continues);
        return undefined;
      },
    });
  }

  #add(part: 'whole' | 'tasks'): Promise<undefined> {
    const note = part === 'tasks' ? 'tasks alone' : undefined;
    return this.#review(part, { note }, async (revision, continues) => this.#parts.add?.(revision, continues));
  }

  /** In the session's own directory, or here if that is gone. */
  #start(agent: Agent): Promise<undefined> {
    const { settings, project, start } = this.#parts;
    const directory = existsSync(this.#first.directory) ? this.#first.directory : project;
    const place = directory === project ? 'here' : `in ${oneLine(plainText(directory))}`;
    return this.#review('whole', { enterDoes: `start ${agent.name} ${place}` }, async ({ rendering }) => {
      findExecutable(agent, settings);
      start(agent, [`${rendering.text}\n\n${CONTINUE_PROMPT}`], directory);
    });
  }

  #resume(): undefined {
    const { id, path, directory } = this.#first;
    const instead = 'Start afresh from its handoff instead.';
    if (runningSessions().some(({ session }) => session?.id === id))
      throw new Failure('It is running now, in another terminal.');
    if (!existsSync(directory)) throw new Failure(`Its directory, ${directory}, is gone. ${instead}`);
    if (!hasTranscript(path)) throw new Failure(`Its transcript has been deleted. ${instead}`);
    // The id comes from a file's name, and must not be taken for an option.
    if (id.startsWith('-')) throw new Failure(`${this.#agent.name} has no session "${id}". ${instead}`);
    findExecutable(this.#agent, this.#parts.settings);
    this.#parts.start(this.#agent, this.#agent.resumeArguments(id), directory);
  }

  async #copy(): Promise<Message> {
    const { document } = await this.#document('whole');
    return copyAndTell(document.revision.rendering.text, this.#parts.terminal);
  }

  async #export(): Promise<undefined> {
    const { reviewForExport } = await import('../commands/export-review.ts');
    const { document, situation } = await this.#document('whole');
    await reviewForExport(this.#parts, { document, message: situation });
  }

  #forgetting(): Action {
    const subject = this.#entries.length > 1 ? `these ${this.#entries.length}` : `this ${this.#first.kind}`;
    return {
      label: `Forget ${subject}`,
      question: `Forget ${subject} for good? A session's saved handoffs are deleted. The agent's transcript stays.`,
      run: async () => {
        for (const { id } of this.#entries) await this.#parts.search.change({ type: 'forget', id });
        return message('good', 'Forgotten.');
      },
    };
  }

  /** Not offered for a folder that holds every project: it would take them all. */
  #excluding(): Action | false {
    const { directory } = this.#first;
    if (directory === '' || isWithin(directory, homedir())) return false;
    return {
      label: 'Exclude its project',
      question: `Forget every session in ${oneLine(plainText(directory))}, and keep none from now on?`,
      run: async () => {
        await this.#parts.search.change({ type: 'exclude', directory });
        return message('good', 'Excluded. `handoff-tui sessions --include DIR` undoes that.');
      },
    };
  }
}
