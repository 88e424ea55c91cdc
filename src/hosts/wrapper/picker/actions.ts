import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Agent } from '../../../agents/agent.ts';
import { findExecutable, isInstalled } from '../../../agents/find-executable.ts';
import type { RecallTools } from '../../../agents/recall-tools.ts';
import { AGENTS, DEFAULT_AGENT } from '../../../agents/registry.ts';
import { CONTINUE_PROMPT } from '../../../handoff/continue-prompt.ts';
import { runningSessions } from '../../../lifecycle/launches.ts';
import { rollingHandoffPath } from '../../../lifecycle/rolling-handoff.ts';
import { isWithin } from '../../../platform/confined.ts';
import type { Entry } from '../../../search/entry.ts';
import type { Forgotten } from '../../../search/forgetting/forget-session.ts';
import { forgettingNotice } from '../../../search/forgetting/report.ts';
import { compose } from '../../../search/merge-handoffs.ts';
import { membershipOf } from '../../../search/projects.ts';
import { oneLine, plainText } from '../../../text/plain-text.ts';
import { agoOf } from '../../../text/wording.ts';
import { copyAndTell } from '../../../ui/clipboard.ts';
import { message } from '../../../ui/messages.ts';
import { type Action, type Chosen, Menu } from '../../../ui/picker/menu.ts';
import { entryIdOf } from '../../../ui/picker/result-list.ts';
import { ReviewDocument, type Revision } from '../../../ui/review/review-document.ts';
import type { Message } from '../../../ui/view.ts';
import type { ActionParts } from './action-parts.ts';
import { resume } from './resume.ts';
import { tasksToSend } from './send-task.ts';

/** How much of a session's handoff is taken over. */
type Part = 'whole' | 'tasks' | 'reference';

const LOADED = 'The loaded handoff goes with your first prompt.';

/** All that can be done with the entries that the user has chosen. */
export class Actions {
  readonly #parts: ActionParts;
  readonly #chosen: Chosen;
  readonly #entries: readonly Entry[];
  readonly #first: Entry;
  readonly #agent: Agent;

  constructor(parts: ActionParts, chosen: Chosen) {
    this.#parts = parts;
    this.#chosen = chosen;
    this.#entries = chosen.entries;
    [this.#first] = chosen.entries;
    this.#agent = AGENTS.find(({ id }) => id === this.#first.agent) ?? DEFAULT_AGENT;
  }

  /** The likeliest first. */
  list(): Action[] {
    const [parts, entry, agent] = [this.#parts, this.#first, this.#agent];
    const isAlone = this.#entries.length === 1;
    const isOwn = isAlone && entry.id === parts.own?.conversation()?.session.id;
    const running = isAlone && runningSessions().find((launch) => entryIdOf(launch) === entry.id);
    const adds = parts.own !== undefined && !isOwn;
    const reading = isAlone && this.#reading();
    const actions: (Action | false | undefined)[] = [
      isOwn && reading,
      adds && { command: 'accept', label: 'Review, then add to this conversation', run: () => this.#add('whole') },
      adds && { command: 'tasks', label: 'Review, then add its tasks alone', run: () => this.#add('tasks') },
      adds && {
        command: 'reference',
        label: 'Review, then add it as reference alone',
        run: () => this.#add('reference'),
      },
      { command: 'fresh', label: `Review, then start ${agent.name} afresh from it`, run: () => this.#start(agent) },
      ...this.#otherAgents().map(
        (other, index): Action => ({
          command: index === 0 ? 'other' : undefined,
          label: `Review, then start ${other.name} from it`,
          run: () => this.#start(other),
        }),
      ),
      { command: 'wait', label: 'Review, then load it in a new session, and wait', run: async () => this.#loading() },
      !isOwn && reading,
      running && { command: 'send', label: 'Send it a task', run: () => tasksToSend(parts, running) },
      isAlone &&
        !isOwn &&
        entry.kind === 'session' && {
          command: 'resume',
          label: `Resume it in ${agent.name}`,
          run: async () => resume(parts, entry, agent),
        },
      { command: 'copy', label: 'Copy the handoff', run: () => this.#copy() },
      { label: 'Review, then export it as a bundle', run: () => this.#export() },
      this.#forgetting(),
      isAlone && this.#excluding(),
    ];
    return actions.flatMap((action) => action || []);
  }

  /** Those that are installed. With none, the first is offered all the same, and says how to install it. */
  #otherAgents(): Agent[] {
    const others = AGENTS.filter((other) => other !== this.#agent);
    const installed = others.filter((other) => isInstalled(other, this.#parts.settings));
    return installed.length > 0 ? installed : others.slice(0, 1);
  }

  /** A saved handoff, a bundle or a memory may name the session that it was written from. */
  #reading(): Action | false {
    const { kind, sessionId, path } = this.#first;
    if (sessionId === undefined) return false;
    const { query, passage: rank = 0 } = this.#chosen;
    const origin = { sessionId, transcript: kind === 'session' ? path : '' };
    return {
      command: 'read',
      label: kind === 'session' ? 'Read the conversation' : 'Read the conversation that it is from',
      run: async () => void (await this.#parts.reader.open({ origin, at: query.trim() ? { query, rank } : undefined })),
    };
  }

  async #document(part: Part, tools?: RecallTools): Promise<{ document: ReviewDocument; situation?: Message }> {
    const { search, settings, own } = this.#parts;
    const recollections = await Promise.all(this.#entries.map((entry) => search.recollect(entry)));
    const { snapshot, journal: stored } = compose(recollections, part === 'tasks' ? 'tasks' : 'whole');
    // A second reading of this session's journal would hide its edits from the pane.
    const live = own?.conversation();
    const isLive = part !== 'tasks' && this.#entries.length === 1 && this.#first.id === live?.session.id;
    const journal = isLive ? live.journal : stored;
    const purpose = part === 'reference' ? part : undefined;
    const whole =
      this.#first.kind === 'session' ? rollingHandoffPath(settings, snapshot.handoff.origin) : this.#first.path;
    const isAlone = recollections.length === 1;
    const savedAt = isAlone && existsSync(whole) ? whole : '';
    const madeAt = new Date(Math.max(...this.#entries.map(({ updatedAt }) => updatedAt)));
    const situation = isAlone ? message('plain', recollections[0]?.situation.text ?? '') : undefined;
    const wording = { purpose, tools, isForAnother: true };
    return { document: new ReviewDocument({ ...wording, snapshot, journal, settings, madeAt, savedAt }), situation };
  }

  async #review(
    part: Part,
    { enterDoes, note, tools }: { enterDoes?: string; note?: string; tools?: RecallTools },
    accept: (revision: Revision, continues: boolean) => Promise<void>,
  ): Promise<undefined> {
    const { document, situation } = await this.#document(part, tools);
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

  #add(part: Part): Promise<undefined> {
    const note = part === 'whole' ? undefined : `${part} alone`;
    const { own, project } = this.#parts;
    // The tools read no other project.
    const tools = membershipOf(project)(this.#first.directory, this.#first.project) ? own?.tools : undefined;
    return this.#review(part, { note, tools }, async (revision, continues) => {
      // A reference has no task to continue with.
      await own?.add(revision, continues && part !== 'reference');
    });
  }

  #loading(): Menu {
    const agents = [this.#agent, ...this.#otherAgents()];
    const options = agents.map((agent) => ({ label: agent.name, run: () => this.#start(agent, { waits: true }) }));
    return new Menu('Load it, and wait for your first prompt, in', options);
  }

  /** In the session's own directory, or here if that is gone. */
  #start(agent: Agent, { waits = false } = {}): Promise<undefined> {
    const { settings, project, start } = this.#parts;
    const directory = existsSync(this.#first.directory) ? this.#first.directory : project;
    const place = directory === project ? 'here' : `in ${oneLine(plainText(directory))}`;
    const enterDoes = `${waits ? 'load in' : 'start'} ${agent.name} ${place}`;
    return this.#review('whole', { enterDoes }, async ({ id, rendering: { text }, handoff }, continues) => {
      findExecutable(agent, settings);
      const opening = { id, text, source: handoff.origin.sessionId, offer: LOADED };
      const prompt = `${text}\n\n${CONTINUE_PROMPT}`;
      const args = agent.promptArguments?.(prompt) ?? [prompt];
      start({ agent, directory, ...(waits && !continues ? { opening } : { args }) });
    });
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
      question: `Forget ${subject} for good? Its handoffs, lessons and memory go too. The agent's transcript stays.`,
      run: async () => {
        const all: Forgotten[] = [];
        for (const { id } of this.#entries) all.push(await this.#parts.search.forget(id));
        const [trouble] = all.flatMap(({ problems }) => problems);
        return trouble === undefined ? message('good', forgettingNotice(all)) : message('warning', trouble);
      },
    };
  }

  /** Not offered for a folder that holds every project: it would take them all. */
  #excluding(): Action | false {
    const { directory } = this.#first.project ?? this.#first;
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
