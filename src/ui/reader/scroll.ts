import type { Place, Step, Turn } from '../../search/reading/turns.ts';
import type { Size } from '../../terminal/terminal.ts';
import { type Appearance, type Line, linesAbove, stepLines } from './layout/step-lines.ts';
import type { TurnWindow } from './turn-window.ts';

/** A line of a step, counted from the first of those that stand above it. */
export interface Position extends Place {
  row: number;
}

export type PlacedLine = Line & Position;

export function compare(one: Place & { row?: number }, other: Place & { row?: number }): number {
  const rows = one.row === undefined || other.row === undefined ? 0 : one.row - other.row;
  return one.turn - other.turn || one.step - other.step || rows;
}

interface Setting {
  size(): Size;
  appearanceOf(place: Place): Omit<Appearance, 'width'>;
}

/** Nobody knows how many lines a conversation has. This moves over them from where it is, and lays out what it passes. */
export class Scroll {
  /** The lines in view, as of the last `settle`. */
  page: PlacedLine[] = [];
  isAtEnd = false;
  top: Position;
  readonly #turns: TurnWindow;
  readonly #setting: Setting;
  /** A step's lines go when its turn leaves the window. */
  readonly #laidOut = new WeakMap<Step, { key: string; lines: Line[] }>();

  constructor(turns: TurnWindow, setting: Setting) {
    this.#turns = turns;
    this.#setting = setting;
    this.top = { turn: turns.outline.first, step: 0, row: 0 };
  }

  async linesAt(place: Place): Promise<Line[]> {
    const turn = await this.#turns.turn(place.turn);
    const { columns: width } = this.#setting.size();
    const above = linesAbove(turn, place.step, width, turn.number === this.#turns.outline.first);
    const step = turn.steps[place.step];
    if (!step) return above;
    const appearance = { ...this.#setting.appearanceOf(place), width };
    const key = JSON.stringify(appearance);
    const known = this.#laidOut.get(step);
    const lines = known?.key === key ? known.lines : [...above, ...stepLines(step, appearance)];
    this.#laidOut.set(step, { key, lines });
    return lines;
  }

  /** The step after or before, if there is one. */
  async beside({ turn, step }: Place, direction: 1 | -1): Promise<Place | undefined> {
    const { first, last } = this.#turns.outline;
    const next = step + direction;
    if (next >= 0 && next <= lastStepOf(await this.#turns.turn(turn))) return { turn, step: next };
    if (turn === (direction > 0 ? last : first)) return undefined;
    return direction > 0 ? { turn: turn + 1, step: 0 } : this.endOf(turn - 1);
  }

  async endOf(turn: number): Promise<Place> {
    return { turn, step: lastStepOf(await this.#turns.turn(turn)) };
  }

  /** The line that is `distance` further on, or else the first or the last of all. */
  async moved(from: Position, distance: number): Promise<Position> {
    let place: Place = from;
    let { length } = await this.linesAt(place);
    let row = Math.min(from.row, length - 1) + distance;
    while (row < 0 || row >= length) {
      const next = await this.beside(place, row < 0 ? -1 : 1);
      if (!next) break;
      const nextLength = (await this.linesAt(next)).length;
      row += row < 0 ? nextLength : -length;
      [place, length] = [next, nextLength];
    }
    return { turn: place.turn, step: place.step, row: Math.max(0, Math.min(row, length - 1)) };
  }

  /** Fills the page from `top`, which goes back as far as is needed to leave no room at the end. */
  async settle(): Promise<void> {
    const { rows } = this.#setting.size();
    this.top = await this.moved(this.top, 0);
    let lines = await this.#linesFrom(this.top, rows + 1);
    if (lines.length < rows) {
      this.top = await this.moved(this.top, lines.length - rows);
      lines = await this.#linesFrom(this.top, rows + 1);
    }
    this.isAtEnd = lines.length <= rows;
    this.page = lines.slice(0, rows);
  }

  /** Moves no further than it takes to have `count` lines in view, or the first page of them. */
  async reveal(from: Position, count: number): Promise<void> {
    const { rows } = this.#setting.size();
    const highest = await this.moved(from, Math.min(count, rows) - rows);
    if (compare(from, this.top) < 0) this.top = from;
    else if (compare(highest, this.top) > 0) this.top = highest;
  }

  /** Puts a line that is out of view near the top, under some of what leads up to it. */
  async jumpTo(position: Position): Promise<void> {
    await this.settle();
    if (this.page.slice(0, -1).some((line) => compare(line, position) === 0)) return;
    this.top = await this.moved(position, -Math.floor(this.#setting.size().rows / 4));
  }

  async #linesFrom(from: Position, count: number): Promise<PlacedLine[]> {
    const lines: PlacedLine[] = [];
    let place: Place | undefined = from;
    for (let first = from.row; place && lines.length < count; first = 0) {
      const { turn, step }: Place = place;
      const shown = (await this.linesAt(place)).slice(first, first + count - lines.length);
      lines.push(...shown.map((line, index) => ({ ...line, turn, step, row: first + index })));
      place = lines.length < count ? await this.beside(place, 1) : undefined;
    }
    return lines;
  }
}

/** A turn with no steps still has its rule. */
function lastStepOf({ steps }: Turn): number {
  return Math.max(0, steps.length - 1);
}
