import { messageOf } from '../platform/failure.ts';
import { installedPath } from '../platform/installation.ts';
import { WorkerClient } from '../platform/worker-client.ts';
import { debug } from '../store/debug-log.ts';
import type { Point, Terminal } from '../terminal/terminal.ts';
import { oneLine, plainText } from '../text/plain-text.ts';
import { drawPicker } from './picker/draw/draw-picker.ts';
import type { Pictures, ScreenFunctions, View } from './view.ts';

/** Has the screen worker draw the current view, one frame at a time, and puts the frames on the terminal. */
export class Screen {
  readonly #terminal: Terminal;
  readonly #view: () => View;
  #worker?: WorkerClient<ScreenFunctions, object>;
  #shown: Pictures = {};
  #drawing: Promise<unknown> = Promise.resolve();
  #next?: Promise<void>;

  constructor(terminal: Terminal, view: () => View) {
    this.#terminal = terminal;
    this.#view = view;
  }

  redraw(): void {
    this.painted().catch(() => {});
  }

  /** Resolves once the state of this moment is on show. Changes made while a frame is drawn share the next one. */
  painted(): Promise<void> {
    if (!this.#next) {
      this.#next = this.#drawing.then(() => {
        this.#next = undefined;
        return this.#paint();
      });
      this.#drawing = this.#next.catch(() => {});
    }
    return this.#next;
  }

  targetAt(frame: 'pane' | 'review' | 'picker', { column, row }: Point): string | undefined {
    const within = (at: number, start: number, length: number): boolean => at >= start && at < start + length;
    return this.#shown[frame]?.targets.find(
      (target) => within(column, target.column, target.columns) && within(row, target.row, target.rows),
    )?.id;
  }

  async #paint(): Promise<void> {
    const view = this.#view();
    try {
      if (view.reader) this.#show({ reader: view.reader });
      else this.#show(view.picker ? { picker: drawPicker(view.picker) } : await this.#drawInWorker(view));
    } catch (error) {
      // A review that cannot be drawn must not go on hiding the agent.
      const notice = oneLine(plainText(`Handoff: ${messageOf(error)} The agent goes on without its pane.`));
      this.#show({ pane: { lines: [], targets: [] }, notice: { lines: [notice], targets: [] } });
      throw error;
    }
  }

  #drawInWorker(view: View): Promise<Pictures> {
    this.#worker ??= new WorkerClient({
      path: installedPath('screen-worker.mjs'),
      log: debug,
      // A worker's output is no terminal, so Ink has to be told to style it.
      env: { ...process.env, FORCE_COLOR: '1' },
      local: {},
      onRestart: () => this.redraw(),
    });
    return this.#worker.call((worker) => worker.draw(view));
  }

  #show(pictures: Pictures): void {
    this.#shown = pictures;
    if (pictures.pane) this.#terminal.drawPane(pictures.pane);
    this.#terminal.drawOverlay(pictures.reader ?? pictures.review ?? pictures.picker);
    this.#terminal.drawNotice((pictures.notice ?? pictures.status)?.lines[0]);
  }
}
