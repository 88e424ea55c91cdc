import { isWithin } from '../../platform/confined.ts';
import { type Change, readChanges, recordChange } from '../../store/exclusion-log.ts';
import type { Identity } from '../entry.ts';

export type { Change };

/** What the user has taken out of search for good. */
export class Exclusions {
  readonly forgotten = new Set<string>();
  readonly projects = new Set<string>();

  /** Throws if the log is damaged. */
  constructor() {
    for (const change of readChanges()) {
      if (change.type === 'forget') this.forgotten.add(change.id);
      else if (change.type === 'exclude') this.projects.add(change.directory);
      else this.projects.delete(change.directory);
    }
  }

  static record(change: Change): void {
    recordChange(change);
  }

  /** A forgotten session takes with it what was written from it. */
  cover({ id, sessionId = id, directory, project }: Omit<Identity, 'kind'>): boolean {
    if (this.forgotten.has(id) || this.forgotten.has(sessionId)) return true;
    // A worktree may lie anywhere, and goes with its main checkout.
    const places = [directory, project?.directory ?? directory];
    return [...this.projects].some((excluded) => places.some((place) => isWithin(excluded, place)));
  }
}
