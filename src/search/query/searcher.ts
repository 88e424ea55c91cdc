import type { Entry } from '../entry.ts';
import type { Database } from '../index/database.ts';
import type { Scope } from '../index/tiers.ts';
import { Catalog, type Listing } from './catalog.ts';
import { Documents } from './documents.ts';
import { Highlighter, type Marked, type Snippet } from './highlighter.ts';
import { type TermMatch, TermMatcher } from './match-term.ts';
import { parseQuery, type Standpoint, type Term } from './parse-query.ts';
import { type Candidate, candidatesOf, rank } from './rank.ts';
import { Spelling } from './spelling.ts';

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

/** Answers queries, from whatever any copy of us has indexed so far. */
export class Searcher {
  readonly #database: Database;
  readonly #standpoint: Standpoint;
  readonly #catalog: Catalog;
  readonly #spellings: Record<Scope, Spelling>;
  readonly #documents: Documents;
  #moment?: { candidates: Candidate[]; matcher: TermMatcher };
  #kept?: { from: Candidate[]; omitted: string; candidates: Candidate[] };

  constructor(database: Database, standpoint: Standpoint) {
    this.#database = database;
    this.#standpoint = standpoint;
    this.#catalog = new Catalog(database);
    this.#documents = new Documents(database);
    this.#spellings = { names: new Spelling(database, 'names'), text: new Spelling(database, 'text') };
  }

  /** Loads the spellings between keys. Until it is done, a typo is guessed from those that have come so far. */
  async warmUp(): Promise<void> {
    await Promise.all(Object.values(this.#spellings).map((spelling) => spelling.learnGradually()));
    this.#moment?.matcher.forget();
  }

  search(request: SearchRequest): Results {
    return this.#database.transaction(() => {
      if (this.#catalog.catchUp() || !this.#moment) {
        this.#moment = {
          candidates: candidatesOf(this.#catalog.listings, this.#standpoint),
          matcher: new TermMatcher(this.#database, this.#spellings, this.#catalog.lastId + 1),
        };
      }
      const { candidates, matcher } = this.#moment;
      const { offset = 0, limit, omit = [] } = request;
      const query = parseQuery(request.query, this.#standpoint);
      const matches = query.isWordless ? undefined : matchAll(matcher, query.terms);
      const verbatim = new Set(
        matches && matches.length > 1 ? matcher.together(query.terms.flatMap(({ words }) => words)) : [],
      );
      const ranked = matches ? rank(this.#without(omit, candidates), matches, query, verbatim) : [];
      const highlighter = new Highlighter(matches?.map(({ needles }) => needles) ?? []);
      const hits = ranked.slice(offset, offset + limit).map((listing) => this.#hit(listing, highlighter, request));
      const located = request.locate === undefined ? -1 : ranked.findIndex(({ facts }) => facts.id === request.locate);
      return { hits, matching: ranked.length, total: candidates.length, located };
    }, 'read');
  }

  /** From key to key the same few are left out. */
  #without(omit: readonly string[], candidates: Candidate[]): Candidate[] {
    if (this.#kept?.from !== candidates || this.#kept.omitted !== omit.join()) {
      const kept = candidates.filter(({ facts }) => !omit.includes(facts.id));
      this.#kept = { from: candidates, omitted: omit.join(), candidates: kept };
    }
    return this.#kept.candidates;
  }

  #hit({ id }: Listing, highlighter: Highlighter, { snippets: wanted }: SearchRequest): Hit {
    const entry = this.#documents.entry(id);
    // A lone snippet is for what the title does not show.
    const terms = wanted.count === 1 ? highlighter.missingFrom(entry.title) : undefined;
    const found =
      terms?.length === 0
        ? []
        : highlighter.snippets(this.#documents.text(id), { ...wanted, title: entry.title, terms });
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
