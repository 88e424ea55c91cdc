import type { Sheet } from './pane-dialog.ts';

/** A list in the pane that is not part of the handoff. */
export interface Shelf {
  title: string;
  entries: ShelfEntry[];
}

export interface ShelfEntry {
  id: string;
  marker: string;
  text: string;
  open(): Sheet;
  dismiss?(): void;
}
