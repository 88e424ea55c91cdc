import { Failure } from '../../platform/failure.ts';
import { type Direction, occurrencesOf } from '../../search/reading/find-match.ts';
import type { Excerpt, Match, Place, Step } from '../../search/reading/turns.ts';
import type { Size } from '../../terminal/terminal.ts';
import { bestMatch, matchedWords } from '../drawing/best-match.ts';
import { type Run, run } from '../drawing/runs.ts';
import { isFoldable, isSpeech } from './layout/step-lines.ts';
import type { ReaderLine, TurnRange } from './reader-view.ts';
import { compare, type PlacedLine, Scroll } from './scroll.ts';
import type { TurnWindow } from './turn-window.ts';

const keyOf = ({ turn, step }: Place): string => `${turn} ${step}`;

/** The user's place in a conversation: the page, the cursor, what is open and what is highlighted. */
export class Reading {
  cursor: Place;
  /** The texts to highlight. The first is the one that is searched for. */
  sought: string[] = [];
  /** The turn at which the mark began. It reaches to the cursor. */
  markedFrom?: number;
  readonly turns: TurnWindow;
  readonly #scroll: Scroll;
  #opensAll = false;
  /** The steps that are not as `#opensAll` says. */
  readonly #toggled = new Set<string>();
  /** With its number among its part's matches, and whether its step is open only for its sake. */
  #found?: { match: Match; number: number; opens: boolean };
  #current?: Step;
  #within?: string;

  constructor(turns: TurnWindow, size: () => Size) {
    this.turns = turns;
    this.cursor = { turn: turns.outline.first, step: 0 };
    const appearanceOf = (place: Place) => ({ isOpen: this.isOpen(place), sought: this.sought });
    this.#scroll = new Scroll(turns, { size, appearanceOf });
  }

  /** The step under the cursor, as of the last `settle`. */
  get current(): Step | undefined {
    return this.#current;
  }

  /** The tool call whose output the page begins in the middle of. */
  get within(): string | undefined {
    return this.#within;
  }

  get isAllOpen(): boolean {
    return this.#opensAll;
  }

  get isAtEnd(): boolean {
    return this.#scroll.isAtEnd;
  }

  get marked(): TurnRange | undefined {
    const [from, { turn }] = [this.markedFrom, this.cursor];
    return from === undefined ? undefined : { from: Math.min(from, turn), to: Math.max(from, turn) };
  }

  /** Where a search goes on from: the last match while that is in view, and otherwise the cursor. */
  get searchFrom(): Place | Match {
    const match = this.#found?.match;
    return match && compare(match, this.cursor) === 0 ? match : this.cursor;
  }

  /** Where a search of the whole conversation begins. */
  async startOfSearch(direction: Direction): Promise<Place> {
    const { first, last } = this.turns.outline;
    return direction === 'next' ? { turn: first, step: 0 } : this.#scroll.endOf(last);
  }

  lines(): ReaderLine[] {
    const { from = 0, to = -1 } = this.marked ?? {};
    return this.#scroll.page.map((line) => ({
      runs: line.runs.map((piece) => (this.#isFound(line, piece) ? run(piece.text, 'match', 'inverse') : piece)),
      isCurrent: line.part !== undefined && compare(line, this.cursor) === 0,
      isMarked: line.turn >= from && line.turn <= to && (line.turn > from || line.step > 0 || line.runs.length > 0),
    }));
  }

  isOpen(place: Place): boolean {
    const isLookedInto = this.#found?.opens && compare(this.#found.match, place) === 0;
    return isLookedInto || this.#opensAll !== this.#toggled.has(keyOf(place));
  }

  /** Lays the page out. A cursor that has been scrolled out of it comes along. */
  async settle(): Promise<void> {
    await this.#scroll.settle();
    const steps = this.#scroll.page.filter(({ part }) => part !== undefined);
    const [first, last] = [steps[0], steps.at(-1)];
    if (first && compare(this.cursor, first) < 0) this.#select(first);
    else if (last && compare(this.cursor, last) > 0) this.#select(last);
    this.#current = await this.#stepAt(this.cursor);
    const top = first?.part === 'text' ? await this.#stepAt(first) : undefined;
    this.#within = top && !isSpeech(top) ? top.head : undefined;
  }

  /** Where the page can move no further, the cursor does. */
  async scrollBy(distance: number): Promise<void> {
    const before = this.#scroll.top;
    if (distance > 0 && this.isAtEnd) await this.turns.catchUp();
    this.#scroll.top = await this.#scroll.moved(before, distance);
    await this.#scroll.settle();
    if (compare(before, this.#scroll.top) === 0) await this.moveCursor(distance > 0 ? 1 : -1);
  }

  async moveCursor(direction: 1 | -1): Promise<void> {
    const next = await this.#scroll.beside(this.cursor, direction);
    if (next) await this.#reveal(next);
  }

  /** Back goes first to the start of the turn that the cursor is in. */
  async moveByTurn(direction: 1 | -1): Promise<void> {
    const { turn, step } = this.cursor;
    const { first, last } = this.turns.outline;
    const next = direction < 0 && step > 0 && this.markedFrom === undefined ? turn : turn + direction;
    if (next >= first && next <= last) await this.goToTurn(next);
  }

  async goToTurn(turn: number): Promise<void> {
    const { first, last } = this.turns.outline;
    if (turn < first || turn > last) throw new Failure(`There is no turn ${turn}: they go from ${first} to ${last}.`);
    this.cursor = { turn, step: 0 };
    this.#scroll.top = { ...this.cursor, row: turn === first ? 0 : 1 };
  }

  async goToEnd(): Promise<void> {
    this.cursor = await this.#scroll.endOf(this.turns.outline.last);
    this.#scroll.top = { ...this.cursor, row: Number.MAX_SAFE_INTEGER };
  }

  /** Opens it, if it is a tool call. */
  async goToStep(place: Place): Promise<void> {
    this.#select(place);
    const step = await this.#stepAt(place);
    if (step && isFoldable(step) && !this.isOpen(place)) this.#toggled.add(keyOf(place));
    const row = (await this.#scroll.linesAt(place)).findIndex(({ part }) => part !== undefined);
    await this.#scroll.jumpTo({ ...this.cursor, row: Math.max(0, row) });
  }

  /** A tool call is opened if the match cannot be seen otherwise, and folds again at the next match. */
  async goToMatch(match: Match): Promise<void> {
    const text = (await this.#stepAt(match))?.[match.part] ?? '';
    const number = occurrencesOf(this.sought[0] ?? '', text).filter(([start]) => start < match.span[0]).length;
    const rowOf = async (opens: boolean): Promise<number> => {
      this.#found = { match, number, opens };
      const lines = await this.#scroll.linesAt(match);
      return lines.findIndex(({ part, runs }) => runs.some((piece) => this.#isFound({ ...match, part }, piece)));
    };
    let row = await rowOf(false);
    if (row < 0) row = await rowOf(true);
    // It lies in Markdown's own signs, which are not shown.
    if (row < 0) row = (await this.#scroll.linesAt(match)).findIndex(({ part }) => part === match.part);
    this.#select(match);
    await this.#scroll.jumpTo({ ...this.cursor, row: Math.max(0, row) });
  }

  /** A passage is cut from the index's shorter text, so its best line is looked for again in the whole step. */
  async goToPassage(passage: Excerpt & Match): Promise<void> {
    const { turn, step, part, text } = passage;
    const whole = (await this.#stepAt(passage))?.[part] ?? '';
    const best = bestMatch(passage);
    if (!best) return this.goToStep(passage);
    const word = text.slice(...best.match).toLowerCase();
    const lineStart = whole.indexOf(text.slice(...best.line).replace(/^…|…$/g, ''));
    const span = occurrencesOf(word, whole).find(([start]) => start >= lineStart);
    this.sought = [word, ...matchedWords(passage).filter((other) => other !== word)];
    return span ? this.goToMatch({ turn, step, part, span }) : this.goToStep(passage);
  }

  /** For a new search. What was opened for the last one's sake stays open. */
  forgetMatch(): void {
    const match = this.#found?.match;
    const wasOpen = match && this.isOpen(match);
    this.#found = undefined;
    if (match && wasOpen) this.#setOpen(match, true);
  }

  async toggleFold(): Promise<void> {
    if (!this.#current || !isFoldable(this.#current)) return;
    const isOpen = this.isOpen(this.cursor);
    if (this.#found && compare(this.#found.match, this.cursor) === 0) this.#found.opens = false;
    this.#setOpen(this.cursor, !isOpen);
    await this.#reveal(this.cursor);
  }

  async toggleAll(): Promise<void> {
    this.#opensAll = !this.#opensAll;
    this.#toggled.clear();
    if (this.#found) this.#found.opens = false;
    await this.#reveal(this.cursor);
  }

  /** Selects the step on a row of the page, and opens or folds a tool call by its first line. */
  async click(row: number): Promise<void> {
    const line = this.#scroll.page[row];
    if (!line) return;
    this.#select(line);
    this.#current = await this.#stepAt(line);
    if (line.part === 'head') await this.toggleFold();
  }

  #setOpen(place: Place, isOpen: boolean): void {
    if (isOpen === this.#opensAll) this.#toggled.delete(keyOf(place));
    else this.#toggled.add(keyOf(place));
  }

  #select({ turn, step }: Place): void {
    this.cursor = { turn, step };
  }

  async #reveal(place: Place): Promise<void> {
    this.#select(place);
    await this.#scroll.reveal({ ...this.cursor, row: 0 }, (await this.#scroll.linesAt(place)).length);
  }

  async #stepAt({ turn, step }: Place): Promise<Step | undefined> {
    return (await this.turns.turn(turn)).steps[step];
  }

  #isFound(line: Place & Pick<PlacedLine, 'part'>, piece: Run): boolean {
    const { match, number } = this.#found ?? {};
    return match !== undefined && piece.match === number && line.part === match.part && compare(line, match) === 0;
  }
}
