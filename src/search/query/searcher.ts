import { LRUCache } from 'lru-cache';
import type { Entry } from '../entry.ts';
import type { Database } from '../index/database.ts';
import { lineNumberAt, type Text, textOf, unpackLines } from '../index/lines.ts';
import { Catalog } from './catalog.ts';
import { excerptOf, type Found, surestOf } from './excerpt.ts';
import { Highlighter, type Marked, type Snippet } from './highlighter.ts';
import { type Leniency, type TermMatch, TermMatcher } from './match-term.ts';
import { type Filter, inProjectOf, parseQuery, type Query, type Standpoint, type Term } from './parse-query.ts';
import { type Finding, findPassages, type Sought } from './passage-finder.ts';
import { Ranker } from './rank.ts';

const CACHED_CHARACTERS = 8_000_000;
/** The sessions that have the words close together are read first. After this many that have no whole passage, none will. */
const FRUITLESS_SESSIONS = 4;
/** So that one long session does not crowd out the others. */
const PASSAGES_EACH = 4;

export interface RecallRequest {
  query: string;
  /** A directory, to whose project the answer is held whatever the query says. */
  within?: string;
  /** The ids of sessions to leave out. */
  omit?: string[];
  limit: number;
}

/** A passage, and the session that it is from. */
export type Recalled = Found & { entry: Entry };

/** A finding, with its document and its turn. */
type Located = Finding & { id: number; lines: string; turn: number };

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
  readonly #texts = new LRUCache<`${'said' | 'lines'} ${number}`, Text>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ lines }) => lines.length + 1,
    memoMethod: (key) => {
      const [column, id] = key.split(' ');
      return textOf(unpackLines(this.#database.value(`SELECT ${column} FROM texts WHERE id = ?`, Number(id))));
    },
  });
  #moment?: Moment;

  constructor(database: Database, standpoint: Standpoint) {
    this.#database = database;
    this.#standpoint = standpoint;
  }

  search(request: SearchRequest): Results {
    return this.#database.transaction(() => {
      const { catalog, ranker } = this.#now();
      const { offset = 0, limit, omit = [], locate } = request;
      const { ranking, matches } = this.#rank(parseQuery(request.query, this.#standpoint), omit, 'guess');
      const highlighter = new Highlighter(matches.map(({ needles }) => needles));
      const hits = ranking.slice(offset, offset + limit).map((id) => this.#hit(id, highlighter, request));
      const wanted = locate === undefined ? [] : idsOf(locate, catalog);
      const located = ranking.findIndex((id) => wanted.includes(id));
      return { hits, matching: ranking.length, total: ranker.total, located };
    }, 'read');
  }

  /** The passages of sessions that match, the best first. Of two alike, the better session's comes first. */
  recall({ query: typed, within, omit = [], limit }: RecallRequest): Recalled[] {
    return this.#database.transaction(() => {
      const query = parseQuery(`kind:session ${typed}`, { ...this.#standpoint, now: Date.now() });
      const scope: Filter[] = within === undefined ? [] : [{ name: 'project', admits: inProjectOf(within) }];
      const { ranking, matches } = this.#rank({ ...query, filters: [...query.filters, ...scope] }, omit, 'correct');
      const sought = matches.flatMap(({ needles }, term) =>
        needles.map((spellings) => ({ spellings, exact: query.terms[term]?.exact ?? false })),
      );
      const each = Math.max(PASSAGES_EACH, Math.ceil(limit / ranking.length));
      const found: Located[] = [];
      let fruitless = 0;
      for (const id of this.#closestFirst(ranking, sought)) {
        const findings = this.#findings(id, sought, each);
        found.push(...findings);
        if (!findings.some(({ isWhole }) => isWhole)) fruitless++;
        if (fruitless === FRUITLESS_SESSIONS || found.filter(({ isWhole }) => isWhole).length >= limit) break;
      }
      return surestOf(found.sort((a, b) => b.score - a.score))
        .slice(0, limit)
        .map(({ id, turn, lines, ...finding }) => {
          const entry = this.#entry(id);
          return { ...excerptOf(lines, finding), entry, sessionId: entry.id, turn };
        });
    }, 'read');
  }

  #rank(
    { terms, filters, isWordless }: Query,
    omit: readonly string[],
    reach: Leniency,
  ): { ranking: number[]; matches: TermMatch[] } {
    const { catalog, ranker, matcher } = this.#now();
    const matches = isWordless ? undefined : matchAll(matcher, terms, reach);
    if (!matches) return { ranking: [], matches: [] };
    const verbatim = matches.length > 1 ? matcher.together(terms.flatMap(({ words }) => words)) : [];
    const omitted = omit.flatMap((entryId) => idsOf(entryId, catalog));
    return { ranking: ranker.rank({ matches, filters, verbatim, omitted }), matches };
  }

  #closestFirst(ranking: number[], sought: readonly Sought[]): number[] {
    if (sought.length < 2 || ranking.length <= FRUITLESS_SESSIONS) return ranking;
    // A word has other spellings only where it has been corrected.
    const close = new Set(this.#now().matcher.near(sought.map(({ spellings: [typed = [], meant] }) => meant ?? typed)));
    return [...ranking.filter((id) => close.has(id)), ...ranking.filter((id) => !close.has(id))];
  }

  /** What a rewind took back is in no turn, and is passed over. */
  #findings(id: number, sought: readonly Sought[], most: number): Located[] {
    const text = this.#texts.memo(`lines ${id}`);
    const turns = this.#database.json<(number | null)[]>('SELECT turns FROM texts WHERE id = ?', id);
    const found: Located[] = [];
    for (const finding of findPassages(text, sought)) {
      const turn = turns[lineNumberAt(text.lines, finding.line.from)];
      if (typeof turn === 'number' && found.push({ ...finding, id, lines: text.lines, turn }) === most) break;
    }
    return found;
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

  #entry(id: number): Entry {
    return this.#database.json('SELECT entry FROM sources WHERE id = ?', id);
  }

  #hit(id: number, highlighter: Highlighter, { snippets: wanted }: SearchRequest): Hit {
    const entry = this.#entry(id);
    // A lone snippet is for what the title does not show.
    const terms = wanted.count === 1 ? highlighter.missingFrom(entry.title) : undefined;
    const from = (column: 'said' | 'lines'): Snippet[] =>
      highlighter.snippets(this.#texts.memo(`${column} ${id}`), { ...wanted, title: entry.title, terms });
    const said = terms?.length ? from('said') : [];
    const lacking = highlighter.missingFrom(said[0]?.text ?? '');
    const found = terms?.every((term) => !lacking.includes(term)) ? said : from('lines');
    const snippets = found.length > 0 ? found : [highlighter.mark(entry.lead)];
    return { entry, title: highlighter.mark(entry.title), snippets };
  }
}

/** Nothing, as soon as one term is found nowhere. */
function matchAll(matcher: TermMatcher, terms: readonly Term[], reach: Leniency): TermMatch[] | undefined {
  const matches: TermMatch[] = [];
  for (const term of terms) {
    const match = matcher.match(term, reach);
    if (match.count === 0) return undefined;
    matches.push(match);
  }
  return matches;
}

function idsOf(entryId: string, catalog: Catalog): number[] {
  return catalog.column('id').filter((_, place) => catalog.column('entryId')[place] === entryId);
}
