import { inflateSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import type { Entry } from '../entry.ts';
import type { Database } from '../index/database.ts';
import { fold } from '../words.ts';
import { Catalog, type Listing } from './catalog.ts';
import { Highlighter, type Marked, type Snippet, type Text } from './highlighter.ts';
import { type TermMatch, TermMatcher } from './match-term.ts';
import { keyOf, parseQuery, type Standpoint, type Term } from './parse-query.ts';
import { type Candidate, candidatesOf, rank } from './rank.ts';
import { Spelling } from './spelling.ts';

const CACHED_TERMS = 64;
const CACHED_CHARACTERS = 4_000_000;

export interface SearchRequest {
  query: string;
  /** The part of the ranking that is wanted. */
  offset?: number;
  limit: number;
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
}

/** Answers queries. From one keystroke to the next most terms and results stay the same, and are remembered. */
export class Searcher {
  readonly #database: Database;
  readonly #standpoint: Standpoint;
  readonly #catalog: Catalog;
  readonly #spelling: Spelling;
  readonly #matches = new LRUCache<string, TermMatch>({ max: CACHED_TERMS });
  readonly #texts = new LRUCache<number, Text>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ lines }) => lines.length + 1,
  });
  #candidates: Candidate[] = [];
  #spellingIsBehind = true;

  constructor(database: Database, standpoint: Standpoint) {
    this.#database = database;
    this.#standpoint = standpoint;
    this.#catalog = new Catalog(database);
    this.#spelling = new Spelling(database);
  }

  search(request: SearchRequest): Results {
    return this.#database.transaction(() => {
      this.#catchUp();
      const { offset = 0, limit } = request;
      const query = parseQuery(request.query, this.#standpoint);
      const matches = this.#matchAll(query.terms);
      const ranked = query.isWordless || !matches ? [] : rank(this.#candidates, matches, query);
      const highlighter = new Highlighter(matches?.map(({ needles }) => needles) ?? []);
      const hits = ranked.slice(offset, offset + limit).map((listing) => this.#hit(listing, highlighter, request));
      return { hits, matching: ranked.length, total: this.#candidates.length };
    }, 'read');
  }

  #catchUp(): void {
    if (!this.#catalog.catchUp()) return;
    this.#candidates = candidatesOf(this.#catalog.listings, this.#standpoint);
    this.#matches.clear();
    this.#spellingIsBehind = true;
  }

  /** Nothing, as soon as one term is found nowhere. */
  #matchAll(terms: readonly Term[]): TermMatch[] | undefined {
    // Not before there is a word, so that the first list does not wait for it.
    if (terms.length > 0 && this.#spellingIsBehind) {
      this.#spelling.catchUp();
      this.#spellingIsBehind = false;
    }
    const matcher = new TermMatcher(this.#database, this.#spelling, this.#catalog.lastId + 1);
    const matches: TermMatch[] = [];
    for (const term of terms) {
      const match = this.#matches.get(keyOf(term)) ?? matcher.match(term);
      this.#matches.set(keyOf(term), match);
      if (match.count === 0) return undefined;
      matches.push(match);
    }
    return matches;
  }

  #hit({ id, entry }: Listing, highlighter: Highlighter, { snippets: wanted }: SearchRequest): Hit {
    const titleSuffices = wanted.count === 1 && highlighter.isAllIn(entry.title);
    const found = titleSuffices ? [] : highlighter.snippets(this.#textOf(id), { ...wanted, title: entry.title });
    const snippets = found.length > 0 ? found : [highlighter.mark(entry.lead)];
    return { entry, title: highlighter.mark(entry.title), snippets };
  }

  #textOf(id: number): Text {
    let text = this.#texts.get(id);
    if (!text) {
      const deflated = this.#database.value('SELECT deflated FROM texts WHERE id = ?', id);
      const lines = inflateSync(deflated instanceof Uint8Array ? deflated : '').toString();
      text = { lines, folded: fold(lines) };
      this.#texts.set(id, text);
    }
    return text;
  }
}
