import type { PaneDialog } from './pane-dialog.ts';

/** A list in the pane that is not part of the handoff. */
export interface PaneList {
  title: string;
  entries: PaneListEntry[];
}

export interface PaneListEntry {
  id: string;
  marker: string;
  text: string;
  open(): PaneDialog;
  dismiss?(): void;
  /** What the footer calls that, if not "dismiss". */
  dismissWords?: string;
}
