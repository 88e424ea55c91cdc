import type { FileChange, SourcePointer } from '../../transcript/events.ts';
import type { Item, Purpose } from '../model.ts';

/** An item of an earlier handoff, and what ends it. */
export interface CarriedItem {
  item: Item;
  until:
    | { what: 'conclusion' | 'next-plan' | 'never' }
    | { what: 'run-again'; command: string }
    | { what: 'job-end'; id: string };
}

/**
 * One of our handoffs, as the conversation received it. A handoff is never nested in the next. Where its own session
 * can be read, only its tasks matter, to see them end; where it cannot, what it holds stands in for that session.
 */
export interface Carried {
  type: 'carried';
  id?: string;
  purpose: Purpose;
  isRead: boolean;
  /** Whether the conversation began with it. Otherwise it only adds to one that has a goal and a log of its own. */
  opens?: boolean;
  /** The number of its last turn, or 0 if its session is read. */
  lastTurn: number;
  tasks: Item[];
  rules: Item[];
  others: CarriedItem[];
  header: Item[];
  log: Item[];
  /** The latest first, as are the two lists below. */
  files: { path: string; change: FileChange; memory?: boolean }[];
  read: string[];
  skills: string[];
  source: SourcePointer;
  at?: number;
}
