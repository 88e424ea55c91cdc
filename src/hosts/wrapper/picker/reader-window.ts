import type { HandoffOrigin, Item } from '../../../handoff/model.ts';
import { Failure } from '../../../platform/failure.ts';
import { type SearchProcess, startSearchProcess } from '../../../search/process/search-process.ts';
import type { ConversationAddress } from '../../../search/reading/turns.ts';
import type { Settings } from '../../../settings/definitions.ts';
import type { Input, Terminal } from '../../../terminal/terminal.ts';
import type { Keyboard } from '../../../ui/keyboard.ts';
import type { Reader, ReaderParts, Start } from '../../../ui/reader/reader.ts';
import type { Screen } from '../../../ui/screen.ts';
import type { Picture } from '../../../ui/view.ts';

interface ReaderHost extends Pick<ReaderParts, 'taker'> {
  project: string;
  settings: Settings;
  terminal: Terminal;
  keyboard: Keyboard;
  screen: Screen;
  /** Of the running conversation. Throws if there is none. */
  ownAddress?(): ConversationAddress;
}

export interface ReadRequest {
  /** Without it, the running conversation. */
  origin?: Pick<HandoffOrigin, 'sessionId' | 'transcript'>;
  at?: Start;
  /** For an open review, which must show what is pinned. */
  pin?(item: Item): void;
}

interface Opening {
  search: SearchProcess;
  reader: Promise<Reader>;
  draw?(): Picture;
}

/**
 * Opens and closes the reader. It lies over the screen that has the keyboard, which is as it was afterwards.
 * Its conversation is read in a process of its own, whose memory goes with it.
 */
export class ReaderWindow {
  readonly #host: ReaderHost;
  #open?: Opening;

  constructor(host: ReaderHost) {
    this.#host = host;
    host.terminal.on('resize', () => void this.#open?.reader.then((reader) => reader.resized()));
    // A review that opens, or one that ends by itself, must be seen.
    host.keyboard.on('owner', () => this.#close());
  }

  get isOpen(): boolean {
    return this.#open !== undefined;
  }

  picture(): Picture | undefined {
    return this.#open?.draw?.();
  }

  handle(input: Input): void {
    void this.#open?.reader.then((reader) => reader.handle(input));
  }

  /** Takes the keys at once. Rejects, with nothing left open, if the conversation cannot be read. */
  async open({ origin, at, pin }: ReadRequest = {}): Promise<void> {
    if (this.#open) return;
    const { project, settings, terminal, screen, taker, ownAddress } = this.#host;
    const address = origin ? { id: origin.sessionId, path: origin.transcript || undefined } : ownAddress?.();
    if (!address) throw new Failure('No conversation is running here.');
    const search = startSearchProcess({ project, settings, job: 'search' });
    let opened: Promise<void> | undefined;
    const loading = Promise.all([import('../../../ui/reader/reader.ts'), import('../../../ui/reader/draw-reader.ts')]);
    const open: Opening = {
      search,
      reader: loading.then(([{ Reader }, { drawReader }]) => {
        const reader = new Reader({
          ...{ terminal, address, source: search.remote, budget: settings.budget },
          taker: taker && { ...taker, pin: pin ?? taker.pin },
          redraw() {
            // Until it has something to show, the screen below stays.
            open.draw = () => drawReader(reader.view());
            screen.redraw();
          },
          close: () => this.#open === open && this.#close(),
        });
        opened = reader.open(at);
        return reader;
      }),
    };
    this.#open = open;
    try {
      await open.reader.then(() => opened);
    } catch (error) {
      if (this.#open !== open) return;
      this.#close();
      throw error;
    }
  }

  #close(): void {
    if (!this.#open) return;
    this.#open.search.remote.retire().catch(() => {});
    this.#open = undefined;
    this.#host.screen.redraw();
  }
}
