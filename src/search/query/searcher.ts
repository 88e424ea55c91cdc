import { LRUCache } from 'lru-cache';
import type { Entry } from '../entry.ts';
import type { Database } from '../index/database.ts';
import { fold } from '../words.ts';
import { Catalog } from './catalog.ts';
import { Highlighter, type Marked, type Snippet, type Text } from './highlighter.ts';
import { type TermMatch, TermMatcher } from './match-term.ts';
import { parseQuery, type Standpoint, type Term } from './parse-query.ts';
import { Ranker } from './rank.ts';

const CACHED_CHARACTERS = 4_000_000;

export interface SearchRequest {
  query: string;
  /** The part of the ranking that is wanted. */
  offset?: number;
  limit: number;
  /** The ids of entries to leave out. */
  omit?: string[];
  /** The id of an entry whose place in the ranking is wanted. */
  locate?: string;
  snippets: { count: number; length: number };
}

export interface Hit {
  entry: Entry;
  title: Marked;
  /** The best first. Never empty. */
  snippets: Snippet[];
}

export interface Results {
  hits: Hit[];
  /** How many match, and how many there are. */
  matching: number;
  total: number;
  /** -1 if it was not asked for, or is not there. */
  located: number;
}

/** What holds for as long as nothing is written to the index. */
interface Moment {
  state: unknown;
  catalog: Catalog;
  ranker: Ranker;
  matcher: TermMatcher;
}

/** Answers queries, from whatever any copy of us has indexed so far. */
export class Searcher {
  readonly #database: Database;
  readonly #standpoint: Standpoint;
  /** Of the rows in view. A document that changes gets a new id, so nothing here goes stale. */
  readonly #texts = new LRUCache<number, Text>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ lines }) => lines.length + 1,
    memoMethod: (id) => {
      const lines = String(this.#database.value('SELECT lines FROM texts WHERE id = ?', id) ?? '');
      return { lines, folded: fold(lines) };
    },
  });
  #moment?: Moment;

  constructor(database: Database, standpoint: Standpoint) {
    this.#database = database;
    this.#standpoint = standpoint;
  }

  search(request: SearchRequest): Results {
    return this.#database.transaction(() => {
      const { catalog, ranker, matcher } = this.#now();
      const { offset = 0, limit, omit = [], locate } = request;
      const idsOf = (entryId: string): number[] =>
        catalog.column('id').filter((_, place) => catalog.column('entryId')[place] === entryId);
      const omitted = omit.flatMap(idsOf);
      const { terms, filters, isWordless } = parseQuery(request.query, this.#standpoint);
      const matches = isWordless ? undefined : matchAll(matcher, terms);
      if (!matches) return { hits: [], matching: 0, total: ranker.total, located: -1 };
      const verbatim = matches.length > 1 ? matcher.together(terms.flatMap(({ words }) => words)) : [];
      const ranking = ranker.rank({ matches, filters, verbatim, omitted });
      const highlighter = new Highlighter(matches.map(({ needles }) => needles));
      const hits = ranking.slice(offset, offset + limit).map((id) => this.#hit(id, highlighter, request));
      const wanted = locate === undefined ? [] : idsOf(locate);
      const located = ranking.findIndex((id) => wanted.includes(id));
      return { hits, matching: ranking.length, total: ranker.total, located };
    }, 'read');
  }

  /** Starts afresh if any copy has written since the last call. */
  #now(): Moment {
    const state = this.#database.value("SELECT data_version || ' ' || total_changes() FROM pragma_data_version");
    if (!this.#moment || this.#moment.state !== state) {
      const catalog = new Catalog(this.#database);
      const matcher = new TermMatcher(this.#database, catalog.idLimit);
      this.#moment = { state, catalog, ranker: new Ranker(catalog, this.#standpoint), matcher };
    }
    return this.#moment;
  }

  #hit(id: number, highlighter: Highlighter, { snippets: wanted }: SearchRequest): Hit {
    const entry = this.#database.json<Entry>('SELECT entry FROM sources WHERE id = ?', id);
    // A lone snippet is for what the title does not show.
    const terms = wanted.count === 1 ? highlighter.missingFrom(entry.title) : undefined;
    const found =
      terms?.length === 0 ? [] : highlighter.snippets(this.#texts.memo(id), { ...wanted, title: entry.title, terms });
    const snippets = found.length > 0 ? found : [highlighter.mark(entry.lead)];
    return { entry, title: highlighter.mark(entry.title), snippets };
  }
}

/** Nothing, as soon as one term is found nowhere. */
function matchAll(matcher: TermMatcher, terms: readonly Term[]): TermMatch[] | undefined {
  const matches: TermMatch[] = [];
  for (const term of terms) {
    const match = matcher.match(term);
    if (match.count === 0) return undefined;
    matches.push(match);
  }
  return matches;
}
