import { AGENTS } from '../../agents/registry.ts';
import { checkoutAt } from '../../git/project.ts';
import { isRunning, type LaunchRecord, launches, placeOf, runningSessions } from '../../lifecycle/launches.ts';
import type { Entry } from '../../search/entry.ts';
import type { Results, SearchRequest } from '../../search/query/searcher.ts';
import { oneLine, plainText } from '../../text/plain-text.ts';
import { clamp } from '../geometry.ts';
import type { Row } from './picker-view.ts';

export interface Page {
  rows: Row[];
  /** The cursor's place among them. */
  index: number;
  matching: number;
  total: number;
}

interface Wanted {
  query: string;
  pageLength: number;
  snippetLength: number;
}

/** A window on the ranking, and the cursor in it. Only the rows in view are ever fetched. */
export class ResultList {
  /** What is on show. Keys act on this, however far the query has run ahead of it. */
  page?: Page;
  readonly #search: (request: SearchRequest) => Promise<Results>;
  #cursor = 0;
  #top = 0;
  #query?: string;
  /** Once the user has moved, the cursor keeps to its entry while the indexer adds others round it. */
  #followed: 'top' | 'moving' | Pick<Entry, 'id'>;

  constructor(search: (request: SearchRequest) => Promise<Results>, selectedId?: string) {
    this.#search = search;
    this.#followed = selectedId === undefined ? 'top' : { id: selectedId };
  }

  get selected(): Row | undefined {
    return this.page?.rows[this.page.index];
  }

  moveBy(distance: number): void {
    this.#cursor = clamp(this.#cursor + distance, 0, (this.page?.matching ?? 0) - 1);
    this.#followed = 'moving';
  }

  /** Calls must not overlap. */
  async fetch(wanted: Wanted): Promise<void> {
    const { query, pageLength, snippetLength } = wanted;
    this.#query ??= query;
    if (query !== this.#query) {
      this.#query = query;
      this.#cursor = 0;
      this.#followed = 'top';
    }
    const running = [...ownLaunch(), ...runningSessions()].map(rowOf);
    const head = query.trim() === '' ? running : [];
    const followedId = typeof this.#followed === 'object' ? this.#followed.id : undefined;
    const placeInHead = head.findIndex(({ entry }) => entry.id === followedId);
    if (placeInHead >= 0) this.#cursor = placeInHead;
    const cursor = this.#cursor;
    const top = clamp(this.#top, cursor - pageLength + 1, cursor);
    const shownHead = head.slice(top, top + pageLength);
    const { hits, located, ...counts } = await this.#search({
      query,
      offset: Math.max(0, top - head.length),
      limit: pageLength - shownHead.length,
      omit: head.map(({ entry }) => entry.id),
      locate: followedId,
      snippets: { count: 1, length: snippetLength },
    });
    const matching = head.length + counts.matching;
    this.#top = top;
    if (cursor === this.#cursor) this.#cursor = located < 0 ? clamp(cursor, 0, matching - 1) : head.length + located;
    if (cursor !== this.#cursor) return this.fetch(wanted);

    const stateOf = ({ id }: Entry): Row['running'] => running.find(({ entry }) => entry.id === id)?.running;
    const rows = [...shownHead, ...hits.map((hit) => ({ ...hit, running: stateOf(hit.entry) }))];
    this.page = { rows, index: cursor - top, matching, total: Math.max(counts.total, matching) };
    if (this.#followed !== 'top') this.#followed = this.selected?.entry ?? 'top';
  }
}

export function entryIdOf({ session, pid }: LaunchRecord): string {
  return session?.id ?? `process-${pid}`;
}

/** The session that the picker was opened from, once something has been asked in it. */
function ownLaunch(): LaunchRecord[] {
  const own = launches.read(String(process.pid));
  return own?.session && (own.title || own.contextTokens) && isRunning(own) ? [own] : [];
}

/** From what its wrapper says of it, since the index may not have heard of it yet. */
function rowOf(launch: LaunchRecord): Row {
  const { pid, agentName, project, session, title, status, contextTokens, updatedAt } = launch;
  const directory = session?.directory ?? project;
  const [place, { branch }] = [placeOf({ project: directory }), checkoutAt(directory)];
  const entry: Entry = {
    ...{ kind: 'session', id: entryIdOf(launch), sessionId: session?.id, updatedAt },
    ...{ path: session?.transcript ?? '', directory, branch },
    agent: AGENTS.find(({ name }) => name === agentName)?.id ?? '',
    title: oneLine(plainText(title ?? 'No prompt yet')),
    lead: oneLine(plainText(`${agentName} in ${place}${branch ? `, on ${branch}` : ''}`)),
  };
  const running = { status, contextTokens, place, branch, isOwn: pid === process.pid };
  return {
    entry,
    running,
    saysWhere: true,
    title: { text: entry.title, spans: [] },
    snippets: [{ text: entry.lead, spans: [] }],
  };
}
