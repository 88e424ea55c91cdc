import { leaveOpening } from '../../../lifecycle/openings.ts';
import { installedPath } from '../../../platform/installation.ts';
import { type SearchProcess, startSearchProcess } from '../../../search/process/search-process.ts';
import type { Input } from '../../../terminal/terminal.ts';
import type { Keyboard } from '../../../ui/keyboard.ts';
import { Picker } from '../../../ui/picker/picker.ts';
import type { PickerView } from '../../../ui/picker/picker-view.ts';
import type { Screen } from '../../../ui/screen.ts';
import type { ActionParts, AgentToStart } from './action-parts.ts';

/** Keeps the states of running sessions, and what other copies have indexed, up to date. */
const UPDATE_MS = 2000;

interface PickerHost
  extends Pick<ActionParts, 'project' | 'settings' | 'terminal' | 'window' | 'reader' | 'own' | 'sendTasks'> {
  keyboard: Keyboard;
  screen: Screen;
  /** `started` resolves to the exit code of the agent that was started from the picker, if one was. */
  onClose(started?: Promise<number>): void;
}

interface Opening {
  picker: Picker;
  search: SearchProcess;
  indexer?: SearchProcess;
  timer: NodeJS.Timeout;
}

/** Opens and closes the picker, with the search process behind it. A review can open over it, and return to it. */
export class PickerWindow {
  readonly #host: PickerHost;
  #open?: Opening;
  readonly #owner = (input: Input): void => this.handle(input);

  constructor(host: PickerHost) {
    this.#host = host;
    host.terminal.on('resize', () => void this.#open?.picker.update());
    host.keyboard.on('owner', (owner) => {
      if (owner || !this.#open) return;
      host.keyboard.giveTo(this.#owner);
      this.#open.picker.reload();
    });
  }

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  view(): PickerView | undefined {
    return this.#open?.picker.view();
  }

  /** Rejects, with nothing left open, if the picker cannot be drawn. */
  async open(query = '', started?: SearchProcess, selectedId?: string): Promise<void> {
    if (this.#open) return;
    const { screen, keyboard, own, ...shared } = this.#host;
    const { project, settings, terminal } = shared;
    const search = started ?? startSearchProcess({ project, settings, job: 'search' });
    const parts: ActionParts = {
      ...shared,
      search: search.remote,
      say: (said) => picker.say(said),
      own: own && { ...own, add: (revision, continues) => own.add(revision, continues).then(() => this.#close()) },
      start: (wanted) => this.#close(() => this.#start(wanted)),
    };
    const previewer = (): SearchProcess['remote'] => (open.indexer ?? search).remote;
    const picker: Picker = new Picker(
      {
        ...{ terminal, screen, canAdd: own !== undefined },
        search: (request) => search.remote.search(request),
        preview: {
          handoff: (entry) => previewer().preview(entry),
          passages: (entry, words, limit) => previewer().passagesOf(entry, words, limit),
        },
        actionsFor: async (chosen) => new (await import('./actions.ts')).Actions(parts, chosen).list(),
        close: () => this.#close(),
      },
      query,
      selectedId,
    );
    const open: Opening = { picker, search, timer: setInterval(() => void picker.update(), UPDATE_MS) };
    this.#open = open;
    search.events.on('status', (status) => picker.indexChanged(status));
    keyboard.giveTo(this.#owner);
    // What is already indexed is listed first; the rest can wait for that.
    void picker.update().then(() => this.#open === open && this.#startIndexing(open));
    await screen.painted().catch((error: unknown) => {
      this.#close();
      throw error;
    });
  }

  handle(input: Input): void {
    this.#open?.picker.handle(input);
  }

  /** In a second process, which makes the previews too, so that no key waits for a file to be read or for git. */
  #startIndexing(open: Opening): void {
    const { project, settings } = this.#host;
    const indexer = startSearchProcess({ project, settings, job: 'index' });
    open.indexer = indexer;
    indexer.events.on('status', (status) => open.picker.indexChanged(status));
    indexer.remote.refresh().catch(() => {});
  }

  #close(start?: () => Promise<number>): void {
    if (!this.#open) return;
    const { search, indexer, timer } = this.#open;
    const { keyboard, screen, window, onClose } = this.#host;
    this.#open = undefined;
    clearInterval(timer);
    retire(search);
    if (indexer) retire(indexer);
    // Esc would interrupt the agent, and Enter would send its prompt. A review on top gives the keys back itself.
    if (!window.isOpen)
      keyboard.giveToAgent((input) => input.type === 'key' && ['escape', 'ctrl+c', 'enter'].includes(input.name));
    screen.redraw();
    onClose(start?.());
  }

  /** Under a wrapper of its own, so that it has a pane too. Whatever was running here waits, and loses nothing. */
  async #start({ agent, directory, args = [], opening }: AgentToStart): Promise<number> {
    const { runPlainly } = await import('../../../platform/run-plainly.ts');
    const command = [installedPath('bin.cjs'), agent.id, ...args];
    const env = { ...process.env, ...(opening && leaveOpening(opening)) };
    return this.#host.terminal.lend(() => runPlainly(process.execPath, command, { cwd: directory, env }));
  }
}

function retire({ events, remote }: SearchProcess): void {
  events.removeAllListeners();
  remote.retire().catch(() => {});
}
