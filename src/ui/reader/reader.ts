import type { Item, SourcePointer } from '../../handoff/model.ts';
import type { ReadingFunctions } from '../../search/process/protocol.ts';
import type { Direction } from '../../search/reading/find-match.ts';
import type { ConversationAddress, Outline } from '../../search/reading/turns.ts';
import type { Input, Terminal } from '../../terminal/terminal.ts';
import { counted } from '../../text/wording.ts';
import { copyAndTell } from '../clipboard.ts';
import { INSIDE_AT } from '../drawing/frame.ts';
import { editLine } from '../drawing/one-line-editor.ts';
import { clamp } from '../geometry.ts';
import { commandFor } from '../keys.ts';
import { message, problem } from '../messages.ts';
import { type Editor, openEditor } from '../text-editor.ts';
import type { Message } from '../view.ts';
import { itemsOf, textToCopy } from './excerpt.ts';
import { isFoldable, isSpeech } from './layout/step-lines.ts';
import { READER_KEYS, type ReaderCommand } from './reader-keys.ts';
import { nameOfTurns, pageSize, type ReaderView, type TurnRange } from './reader-view.ts';
import { Reading } from './reading.ts';
import { TurnWindow } from './turn-window.ts';

const WHEEL_ROWS = 3;
/** What is quicker than this is not announced, so that no word flickers. */
const ANNOUNCE_AFTER_MS = 200;
const MOST_DIGITS = 6;

/** An item's source, a turn, or the passage of that rank among those that match a query. Otherwise, the end. */
export type Start = SourcePointer | { turn: number } | { query: string; rank: number };

export interface ReaderParts {
  terminal: Pick<Terminal, 'size' | 'copy'>;
  source: ReadingFunctions;
  address: ConversationAddress;
  /** The characters that a handoff may have. */
  budget: number;
  /** The running conversation, if there is one. */
  taker?: { add(items: Item[], outline: Outline): Promise<void>; pin(item: Item): void };
  redraw(): void;
  close(): void;
}

/** What the user's keys and clicks do in the reader. */
export class Reader {
  readonly #parts: ReaderParts;
  #outline?: Outline;
  /** Absent until the conversation is open, and for one that is empty. */
  #reading?: Reading;
  #typing?: { direction: Direction; editor: Editor };
  #direction: Direction = 'next';
  #digits = '';
  #helpTop?: number;
  #message?: Message;
  #isWaiting = false;
  #isClosed = false;
  #handled: Promise<unknown> = Promise.resolve();

  constructor(parts: ReaderParts) {
    this.#parts = parts;
  }

  view(): ReaderView {
    const { terminal, taker } = this.#parts;
    const reading = this.#reading;
    const canFold = reading?.current && isFoldable(reading.current);
    return {
      ...{ size: terminal.size, title: this.#outline?.title ?? '', lines: reading?.lines() ?? [] },
      position: reading && { turn: reading.cursor.turn, last: reading.turns.outline.last, isAtEnd: reading.isAtEnd },
      enterDoes: canFold ? (reading.isOpen(reading.cursor) ? 'fold' : 'open') : undefined,
      within: reading?.within,
      marked: reading?.marked,
      typing: this.#typing && { direction: this.#typing.direction, typed: this.#typing.editor },
      hasSearch: reading?.sought[0] !== undefined,
      isAllOpen: reading?.isAllOpen ?? false,
      helpTop: this.#helpTop,
      message: this.#message,
      canTake: taker !== undefined,
    };
  }

  /** Rejects if the conversation cannot be read. Keys that come meanwhile wait. */
  open(start?: Start): Promise<void> {
    const opened = this.#whileWaiting('Reading…', () => this.#open(start));
    this.#handled = opened.then(() => this.#parts.redraw()).catch(() => {});
    return opened;
  }

  /** Inputs take their turns, since each may have to wait for a turn to be read. Resolves when this one is done. */
  async handle(input: Input): Promise<void> {
    const command = input.type === 'key' ? commandFor(READER_KEYS, input) : undefined;
    if (this.#isWaiting && (command === 'close' || command === 'unmark')) return this.#close();
    await this.#inTurn(async () => {
      // What was typed after `q` was not meant for the reader.
      if (this.#isClosed) return;
      this.#message = undefined;
      if (input.type === 'mouse') await this.#point(input);
      else if (this.#typing) await this.#type(this.#typing, input);
      else if (input.type === 'key' && /^\d$/.test(input.name)) this.#count(input.name);
      else await this.#press(command);
    });
  }

  resized(): Promise<unknown> {
    return this.#inTurn(async () => {});
  }

  #inTurn(work: () => Promise<void>): Promise<unknown> {
    const attempt = (step: () => Promise<void> | undefined): Promise<void> | undefined =>
      step()?.catch((error: unknown) => {
        this.#message = problem(error);
      });
    this.#handled = this.#handled.then(async () => {
      await attempt(work);
      await attempt(() => this.#reading?.settle());
      this.#parts.redraw();
    });
    return this.#handled;
  }

  async #whileWaiting<Result>(words: string, work: () => Promise<Result>): Promise<Result> {
    const waiting = message('plain', words);
    const timer = setTimeout(() => {
      [this.#message, this.#isWaiting] = [waiting, true];
      this.#parts.redraw();
    }, ANNOUNCE_AFTER_MS);
    try {
      return await work();
    } finally {
      clearTimeout(timer);
      this.#isWaiting = false;
      if (this.#message === waiting) this.#message = undefined;
    }
  }

  async #open(start: Start | undefined): Promise<void> {
    const { source, address, terminal } = this.#parts;
    const outline = await source.openConversation(address);
    this.#outline = outline;
    if (outline.last < outline.first) {
      this.#message = message('plain', 'Nothing has been said yet. Each turn will appear here.');
      return;
    }
    const reading = new Reading(new TurnWindow(source, address, outline), () => pageSize(terminal.size));
    const isFound = start === undefined || (await this.#goTo(reading, start));
    if (!start || !isFound) await reading.goToEnd();
    await reading.settle();
    this.#reading = reading;
    const isLost = !isFound && !('query' in start);
    const notices = [...outline.notices, ...(isLost ? ['Its source is not in this conversation.'] : [])];
    if (notices.length > 0) this.#message = message('warning', notices.join(' '));
  }

  /** False if there is no such place. */
  async #goTo(reading: Reading, start: Start): Promise<boolean> {
    const { source, address } = this.#parts;
    if ('turn' in start) {
      const { first, last } = reading.turns.outline;
      await reading.goToTurn(clamp(start.turn, first, last));
      return start.turn >= first && start.turn <= last;
    }
    if ('offset' in start) {
      const place = await source.placeOf(address, start);
      if (place) await reading.goToStep(place);
      return place !== undefined;
    }
    const passage = (await source.passagesOf(address, start.query, start.rank + 1)).at(-1);
    if (passage) await reading.goToPassage(passage);
    return passage !== undefined;
  }

  async #point({ action, at }: Extract<Input, { type: 'mouse' }>): Promise<void> {
    if (action !== 'click') await this.#scrollBy(action === 'wheel-up' ? -WHEEL_ROWS : WHEEL_ROWS);
    else if (this.#helpTop === undefined) await this.#reading?.click(at.row - INSIDE_AT.row);
  }

  async #scrollBy(distance: number): Promise<void> {
    if (this.#helpTop === undefined) return this.#reading?.scrollBy(distance);
    const furthest = Object.keys(READER_KEYS).length - pageSize(this.#parts.terminal.size).rows;
    this.#helpTop = clamp(this.#helpTop + distance, 0, furthest);
  }

  #count(digit: string): void {
    this.#digits = (this.#digits + digit).slice(-MOST_DIGITS);
    this.#message = message('plain', `g goes to turn ${this.#digits}`);
  }

  async #press(command: ReaderCommand | undefined): Promise<void> {
    const count = this.#digits === '' ? undefined : Number(this.#digits);
    this.#digits = '';
    const distance = command && distances(pageSize(this.#parts.terminal.size).rows, count)[command];
    const reading = this.#reading;
    if (distance) await this.#scrollBy(distance);
    else if (this.#helpTop !== undefined) this.#helpTop = undefined;
    else if (command === 'unmark' && (reading?.marked || count !== undefined)) this.#unmark();
    else if (command === 'close' || command === 'unmark') this.#close();
    else if (command && reading) await this.#perform(command, reading, count);
  }

  async #perform(command: ReaderCommand, reading: Reading, count: number | undefined): Promise<void> {
    switch (command) {
      case 'first':
        return reading.goToTurn(count ?? reading.turns.outline.first);
      case 'last':
        await reading.turns.catchUp();
        return count === undefined ? reading.goToEnd() : reading.goToTurn(count);
      case 'nextStep':
      case 'previousStep':
        return reading.moveCursor(command === 'nextStep' ? 1 : -1);
      case 'nextTurn':
      case 'previousTurn':
        return reading.moveByTurn(command === 'nextTurn' ? 1 : -1);
      case 'fold':
        return reading.toggleFold();
      case 'foldAll':
        return reading.toggleAll();
      case 'search':
      case 'searchBack':
        this.#typing = { direction: command === 'search' ? 'next' : 'previous', editor: openEditor('') };
        return;
      case 'next':
        return this.#find(reading, this.#direction);
      case 'previous':
        return this.#find(reading, this.#direction === 'next' ? 'previous' : 'next');
      case 'unhighlight':
        reading.forgetMatch();
        reading.sought = [];
        return;
      case 'mark':
        reading.markedFrom = reading.marked ? undefined : reading.cursor.turn;
        return;
      case 'add':
      case 'pin':
      case 'copy':
        this.#message = await this.#take(command, reading);
        return this.#unmark();
      case 'help':
        this.#helpTop = 0;
    }
  }

  #close(): void {
    this.#isClosed = true;
    this.#parts.close();
  }

  #unmark(): void {
    if (this.#reading) this.#reading.markedFrom = undefined;
  }

  /** As in `less`, an empty search is the last one again, and deleting past the start gives it up. */
  async #type({ direction, editor }: { direction: Direction; editor: Editor }, input: Input): Promise<void> {
    const outcome = editLine(editor, input, 'search');
    const isGivenUp = editor.text === '' && input.type === 'key' && input.name === 'backspace';
    this.#typing = outcome.type === 'editing' && !isGivenUp ? { direction, editor: outcome.editor } : undefined;
    if (outcome.type !== 'saved' || !this.#reading) return;
    this.#direction = direction;
    if (editor.text !== '') {
      this.#reading.forgetMatch();
      this.#reading.sought = [editor.text];
    }
    await this.#find(this.#reading, direction);
  }

  /** Goes round at either end: the reader opens at the last turn, and most matches lie before that. */
  async #find(reading: Reading, direction: Direction): Promise<void> {
    const { source, address } = this.#parts;
    const [needle] = reading.sought;
    if (needle === undefined) {
      this.#message = message('plain', 'Nothing has been searched for. / searches.');
      return;
    }
    const [match, hasGoneRound] = await this.#whileWaiting('Searching…', async () => {
      const near = await source.findMatch(address, needle, reading.searchFrom, direction);
      if (near) return [near, false];
      return [await source.findMatch(address, needle, await reading.startOfSearch(direction), direction), true];
    });
    if (match) await reading.goToMatch(match);
    if (!match) this.#message = message('warning', `“${needle}” is not in this conversation.`);
    else if (hasGoneRound)
      this.#message = message('plain', `Went round to the ${direction === 'next' ? 'start' : 'end'}.`);
  }

  async #take(command: 'add' | 'pin' | 'copy', reading: Reading): Promise<Message> {
    const { terminal, budget, taker } = this.#parts;
    const { marked, cursor, current } = reading;
    const range: TurnRange = marked ?? { from: cursor.turn, to: cursor.turn };
    if (command === 'copy') {
      const parts = current && (isSpeech(current) ? [current.text] : [current.head, current.text]);
      return copyAndTell(
        parts && !marked ? parts.filter(Boolean).join('\n') : await textToCopy(reading, range),
        terminal,
      );
    }
    if (!taker) return message('warning', 'No conversation is running here to take it. y copies it.');
    // A pin is in every handoff from now on, and must leave room for the rest.
    const items = await itemsOf(reading, range, command === 'add' ? budget : Math.floor(budget / 2));
    const size = counted(
      items.reduce((sum, { text }) => sum + text.length, 0),
      'character',
    );
    if (command === 'add') await taker.add(items, reading.turns.outline);
    else for (const item of items) taker.pin({ ...item, pinned: true });
    const outcome = command === 'add' ? 'It goes with your next prompt.' : 'Every handoff will hold it.';
    return message('good', `${command === 'add' ? 'Added' : 'Pinned'} ${nameOfTurns(range)}, ${size}. ${outcome}`);
  }
}

function distances(page: number, count = 1): Partial<Record<ReaderCommand, number>> {
  const half = Math.ceil(page / 2);
  return { up: -count, down: count, pageUp: -page, pageDown: page, halfUp: -half, halfDown: half };
}
