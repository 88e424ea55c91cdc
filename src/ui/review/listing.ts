import type { Change } from '../../handoff/changes.ts';
import { type Item, SECTION_IDS, type SectionId } from '../../handoff/model.ts';
import { clamp } from '../geometry.ts';
import type { ListingView } from '../view.ts';
import { shiftsBetween } from './budget-change.ts';
import type { ReviewDocument } from './review-document.ts';
import { type Circumstances, tagsOf, viewOfRow } from './row-view.ts';
import { allRows, HEADER_TOPICS, headerRows, type Row, type Scope, sectionRows, turnRowId } from './rows.ts';

/** Which rows the review lists, where the cursor is among them, and which are selected. */
export class Listing {
  /** The ids of the tasks that are to be sent. */
  readonly ticked = new Set<string>();
  /** An item that the brief replaces stays in its place for as long as it is being edited. */
  beingEdited?: Row;
  readonly #document: ReviewDocument;
  readonly #openTurns = new Set<number>();
  #section: SectionId = 'A';
  #filter = '';
  #onlyChanges = false;
  /** The id keeps the cursor on its row when others arrive; the index is for when the row has gone. Below 0 is the header. */
  #cursor: { id?: string; index: number } = { index: 0 };
  /** From a row to the cursor; or the items that have just been moved together, wherever they have landed. */
  #selection?: { from: string } | { ids: string[] };

  constructor(document: ReviewDocument) {
    this.#document = document;
    this.#moveTo(0);
  }

  get current(): Row | undefined {
    const rows = this.#rows();
    return this.#rowAt(this.#index(rows), rows);
  }

  get section(): SectionId {
    const row = this.#isNarrowed ? this.current : undefined;
    return row && row.type !== 'header' ? row.section : this.#section;
  }

  /** The selected rows, or else the one under the cursor. */
  get chosen(): Row[] {
    return this.#selection ? this.#selected(this.#rows()) : [this.current ?? []].flat();
  }

  get filter(): string {
    return this.#filter;
  }

  set filter(words: string) {
    this.#narrow(() => {
      this.#filter = words;
    });
  }

  toggleChanges(): void {
    this.#narrow(() => {
      this.#onlyChanges = !this.#onlyChanges;
    });
  }

  /** Ends the selection, or else shows everything again. False if there was neither to do. */
  widen(): boolean {
    if (this.#selection) this.endSelection();
    else if (this.#filter !== '') this.filter = '';
    else if (this.#onlyChanges) this.toggleChanges();
    else return false;
    return true;
  }

  /** Only single steps lead up into the header. */
  moveBy(distance: number): void {
    if (this.#selection && 'ids' in this.#selection) this.endSelection();
    const top = Math.abs(distance) === 1 && !this.#selection ? -HEADER_TOPICS.length : 0;
    this.#moveTo(Math.max(top, this.#index(this.#rows()) + distance));
  }

  turnSection(direction: 1 | -1): void {
    const from = SECTION_IDS.indexOf(this.section);
    const inTurn = SECTION_IDS.map((_id, step) => SECTION_IDS.at((from + (step + 1) * direction) % SECTION_IDS.length));
    const rows = this.#rows();
    this.goTo(inTurn.find((id) => !this.#isNarrowed || rows.some(({ section }) => section === id)) ?? this.section);
  }

  /** Takes a section's letter, a row's id or an item's, and shows whatever was hiding that. */
  goTo(id: string): void {
    this.endSelection();
    const { items } = this.#document.revision.handoff;
    const section = SECTION_IDS.find((letter) => letter === id);
    const isIt = (row: Row): boolean =>
      row.id === id || (section ? row.section === section : row.type === 'header' && row.items[0]?.id === id);
    const inHeader = section ? -1 : headerRows(items).findIndex(isIt);
    if (inHeader >= 0) {
      this.#moveTo(inHeader - HEADER_TOPICS.length);
      return;
    }
    if (!this.#rows().some(isIt)) {
      const item = items.find((candidate) => candidate.id === id);
      this.#filter = '';
      this.#onlyChanges = false;
      this.#section = section ?? item?.section ?? this.#section;
      if (item?.log) this.#openTurns.add(item.log.turn);
    }
    this.#moveTo(Math.max(0, this.#rows().findIndex(isIt)));
  }

  /** Of the turn that the cursor is on, or in. */
  setTurnOpen(isOpen: boolean): void {
    const turn = this.current?.turn;
    if (turn === undefined || this.#filter !== '') return;
    if (isOpen) this.#openTurns.add(turn);
    else this.#openTurns.delete(turn);
    this.goTo(turnRowId(turn));
  }

  get isSelecting(): boolean {
    return this.#selection !== undefined;
  }

  startSelection(): void {
    const row = this.current;
    if (row && row.type !== 'header' && !(this.#selection && 'from' in this.#selection))
      this.#selection = { from: row.id };
  }

  endSelection(): void {
    this.#selection = undefined;
  }

  /** Goes after items that have been moved. Several stay selected, to be moved on. */
  follow(items: readonly Item[]): void {
    if (items[0]) this.goTo(items[0].id);
    if (items.length > 1) this.#selection = { ids: items.map(({ id }) => id) };
  }

  view(): ListingView {
    const { changes, revision } = this.#document;
    const { items } = revision.handoff;
    const rows = this.#rows();
    const selected = new Set(this.#selected(rows));
    const circumstances = this.#circumstances();
    const viewOf = (row: Row): ListingView['rows'][number] => viewOfRow(row, circumstances, selected.has(row));
    const scope = this.#scope();
    const tabs = SECTION_IDS.map((id) => {
      const own = sectionRows(id, scope).filter(({ isNested }) => !isNested);
      const counts = (row: Row): boolean =>
        this.#isNarrowed || (row.type !== 'gone' && row.items.some(({ dropped }) => !dropped));
      const hasChanged = own.some((row) => row.type === 'gone' || row.items.some((item) => changes?.byId.has(item.id)));
      return [id, { count: own.filter(counts).length, hasChanged }];
    });
    const changed = items.filter(({ id }) => changes?.byId.has(id));
    const count = (change: Change): number =>
      changed.filter(({ id, log }) => !log && changes?.byId.get(id) === change).length;
    return {
      header: headerRows(items).map(viewOf),
      tabs: Object.fromEntries(tabs),
      section: this.section,
      rows: rows.map(viewOf),
      cursor: this.current?.id,
      filter: this.#filter,
      onlyChanges: this.#onlyChanges,
      changes: changes && {
        ...{ new: count('new'), changed: count('changed'), gone: count('gone') + changes.gone.length },
        turns: new Set(changed.flatMap(({ log }) => log?.turn ?? [])).size,
      },
      selected: selected.size,
      ticked: this.ticked.size,
    };
  }

  get #isNarrowed(): boolean {
    return this.#filter.trim() !== '' || this.#onlyChanges;
  }

  /** A narrower list is read from its top. On the way back, the cursor keeps to what was found. */
  #narrow(change: () => void): void {
    const row = this.#isNarrowed ? this.current : undefined;
    this.#section = this.section;
    change();
    this.endSelection();
    if (this.#isNarrowed) this.#moveTo(0);
    else if (row) this.goTo(row.id);
  }

  #circumstances(): Circumstances {
    const { revision, changes, fatesAtFirstBudget } = this.#document;
    const { fates } = revision.rendering;
    const shifts = shiftsBetween(fatesAtFirstBudget ?? fates, fates);
    return { fates, changes, shifts, finished: revision.handoff.finished, ticked: this.ticked };
  }

  #scope(): Scope {
    const { changes, revision } = this.#document;
    const scope = {
      items: revision.handoff.items,
      changes,
      openTurns: this.#openTurns,
      onlyChanges: this.#onlyChanges,
    };
    const words = this.#filter.toLowerCase().match(/\S+/g);
    if (!words) return scope;
    const circumstances = this.#circumstances();
    const matches = (row: Row): boolean => {
      const text = [row.items[0]?.text, ...tagsOf(row, circumstances)].join(' ').toLowerCase();
      return words.every((word) => text.includes(word));
    };
    return { ...scope, matches };
  }

  #rows(): Row[] {
    const rows = this.#isNarrowed ? allRows(this.#scope()) : sectionRows(this.#section, this.#scope());
    const edited = this.beingEdited;
    const hasGone = edited?.type === 'item' && !rows.some(({ id }) => id === edited.id);
    return hasGone ? rows.toSpliced(this.#cursor.index, 0, edited) : rows;
  }

  #selected(rows: readonly Row[]): Row[] {
    const selection = this.#selection;
    if (!selection) return [];
    if ('ids' in selection) return rows.filter(({ id }) => selection.ids.includes(id));
    const to = this.#index(rows);
    const found = rows.findIndex(({ id }) => id === selection.from);
    const from = found < 0 ? to : found;
    return rows.slice(Math.min(from, to), Math.max(from, to) + 1);
  }

  #rowAt(index: number, rows: readonly Row[]): Row | undefined {
    return index < 0 ? headerRows(this.#document.revision.handoff.items).at(index) : rows[index];
  }

  #index(rows: readonly Row[]): number {
    const { id, index } = this.#cursor;
    const found = rows.findIndex((row) => row.id === id);
    return found >= 0 ? found : Math.min(index, Math.max(0, rows.length - 1));
  }

  #moveTo(wanted: number): void {
    const rows = this.#rows();
    const index = clamp(wanted, -HEADER_TOPICS.length, Math.max(0, rows.length - 1));
    this.#cursor = { id: this.#rowAt(index, rows)?.id, index };
  }
}
