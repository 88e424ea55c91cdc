import type { Settings } from '../../settings/definitions.ts';
import type { Entry } from '../entry.ts';
import type { Progress } from '../index/refresh.ts';
import type { Results, SearchRequest } from '../query/searcher.ts';
import type { PastHandoff } from '../recollect.ts';
import type { Change } from '../record/exclusions.ts';

export interface SearchSetup {
  project: string;
  settings: Settings;
  /** While somebody watches its progress, indexing may take a second core. */
  job: 'search' | 'index' | 'index-in-background';
}

export interface IndexStatus extends Progress {
  isWorking: boolean;
}

/** What the search process does for the main thread. */
export interface SearchFunctions {
  open(setup: SearchSetup): void;
  /** Starts to bring the index up to date. */
  refresh(): void;
  search(request: SearchRequest): Promise<Results>;
  /** Quick, from what is stored: the handoff as text. */
  preview(entry: Entry): Promise<string>;
  /** Thorough, from the transcript if it is still there. */
  recollect(entry: Entry): Promise<PastHandoff>;
  change(change: Change): Promise<void>;
  /** Nobody is waiting any more: finishes indexing at the lowest priority, and exits. */
  retire(): void;
}

export interface SearchListener {
  statusChanged(status: IndexStatus): void;
}
