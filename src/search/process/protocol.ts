import type { Settings } from '../../settings/definitions.ts';
import type { SourcePointer } from '../../transcript/events.ts';
import type { Entry } from '../entry.ts';
import type { Forgotten } from '../forgetting/forget-session.ts';
import type { Progress } from '../index/refresh.ts';
import type { Results, SearchRequest } from '../query/searcher.ts';
import type { Direction } from '../reading/find-match.ts';
import type { ConversationAddress, Excerpt, Match, Outline, Place, Turn } from '../reading/turns.ts';
import type { PastHandoff } from '../recollect.ts';
import type { ProjectChange } from '../search-index.ts';

export interface SearchSetup {
  project: string;
  settings: Settings;
  /** While somebody watches its progress, indexing may take a second core. */
  job: 'search' | 'index' | 'index-in-background';
}

export interface IndexStatus extends Progress {
  isWorking: boolean;
}

/** For the reader. Places hold from one opening of a conversation to the next. */
export interface ReadingFunctions {
  /** Again, to catch up with a running session. */
  openConversation(address: ConversationAddress): Promise<Outline>;
  readTurns(address: ConversationAddress, from: number, to: number): Promise<Turn[]>;
  placeOf(address: ConversationAddress, pointer: SourcePointer): Promise<Place | undefined>;
  findMatch(
    address: ConversationAddress,
    text: string,
    from: Place | Match,
    direction: Direction,
  ): Promise<Match | undefined>;
  /** By the language of queries, the best first. In a text that its digest has shortened, `span` may be off. */
  passagesOf(address: ConversationAddress, query: string, limit: number): Promise<(Excerpt & Match)[]>;
}

/** What the search process does for the main thread. */
export interface SearchFunctions extends ReadingFunctions {
  open(setup: SearchSetup): void;
  /** Starts to bring the index up to date. */
  refresh(): void;
  search(request: SearchRequest): Promise<Results>;
  /** Quick, from what is stored: the handoff as text. */
  preview(entry: Entry): Promise<string>;
  /** Thorough, from the transcript if it is still there. */
  recollect(entry: Entry): Promise<PastHandoff>;
  change(change: ProjectChange): Promise<void>;
  forget(id: string): Promise<Forgotten>;
  /** Nobody is waiting any more: finishes indexing at the lowest priority, and exits. */
  retire(): void;
}

export interface SearchListener {
  statusChanged(status: IndexStatus): void;
}
