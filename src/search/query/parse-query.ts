import { basename, resolve } from 'node:path';
import { isWithin } from '../../platform/confined.ts';
import { withHome } from '../../platform/with-home.ts';
import { plainText } from '../../text/plain-text.ts';
import { membershipOf, projectOf } from '../projects.ts';
import { fold, pathsIn, wordsOf } from '../words.ts';
import type { Facts, Listings } from './catalog.ts';

/** One word, or several that must stand together: a "phrase", a path, a run of Chinese. */
export interface Term {
  words: string[];
  /** Inside closed quotes, the last word is not the start of a longer one, and no typo is forgiven. */
  exact: boolean;
  /** It is looked for among paths alone. */
  isPath?: boolean;
}

export interface Query {
  terms: Term[];
  filters: Filter[];
  /** It has text, but no word in it: `*`, say. */
  isWordless: boolean;
}

export interface Standpoint {
  project: string;
  now: number;
}

export interface Filter {
  name: string;
  admits(listings: Listings, place: number): boolean;
}

/** Past these, more words could only rule out what the first have already singled out. */
const MOST_TERMS = 32;
const MOST_WORDS = 64;

const PIECE = /(?:([a-z]{1,20}):)?["“”„]([^"“”„]*)(["“”„])?|[^\s"“”„]+/gi;
const MINUTE_MS = 60_000;
const DAY = 24 * 60;
/** In minutes. A unit may be cut short, to the first that it fits: `m` is minutes, as in the list, and `mo` months. */
const UNITS = Object.entries({ minutes: 1, hours: 60, days: DAY, weeks: 7 * DAY, months: 30 * DAY, years: 365 * DAY });

type FilterMaker = (value: string, standpoint: Standpoint) => Filter['admits'] | undefined;

function where<Name extends keyof Facts>(name: Name, isWanted: (fact: Facts[Name]) => boolean): Filter['admits'] {
  return (listings, place) => isWanted(listings.column(name)[place] as Facts[Name]);
}

function either(one: Filter['admits'], other: Filter['admits']): Filter['admits'] {
  return (listings, place) => one(listings, place) || other(listings, place);
}

/** All the worktrees of the repository that a directory is in. */
export function inProjectOf(directory: string): Filter['admits'] {
  const belongs = membershipOf(directory);
  return (listings, place) => {
    const fact = (name: 'directory' | 'projectId' | 'projectDirectory'): string => listings.column(name)[place] ?? '';
    return belongs(fact('directory'), { id: fact('projectId'), directory: fact('projectDirectory') });
  };
}

const FILTERS = new Map<string, FilterMaker>(
  Object.entries<FilterMaker>({
    agent: (value) => where('agent', (agent) => agent.startsWith(fold(value))),
    kind: (value) => where('kind', (kind) => kind.startsWith(fold(value))),
    session: (value) => where('sessionId', (id) => id !== '' && id.startsWith(value)),
    branch: (value) => where('branch', (branch) => fold(branch).includes(fold(value))),
    project(value, { project }) {
      const isNamed = (name: string): boolean => fold(basename(name)).includes(fold(value));
      if (!/^\.\.?$|[\\/]/.test(value)) return either(where('projectName', isNamed), where('projectId', isNamed));
      const folder = resolve(project, withHome(value));
      const isBelow = where('directory', (path) => isWithin(folder, path));
      // A folder that is named within a repository means that folder alone.
      const isWhole = value === '.' || projectOf(folder)?.directory === folder;
      return isWhole ? either(isBelow, inProjectOf(folder)) : isBelow;
    },
    since(value, { now }) {
      const limit = timeOf(value, now);
      return limit === undefined ? undefined : where('updatedAt', (time) => time >= limit);
    },
    before(value, { now }) {
      const limit = timeOf(value, now);
      return limit === undefined ? undefined : where('updatedAt', (time) => time < limit);
    },
  }),
);

/** Never fails: whatever is not a filter or a quotation mark is text. */
export function parseQuery(typed: string, standpoint: Standpoint): Query {
  const terms = new Map<string, Term>();
  const filters: Filter[] = [];
  let hasText = false;
  for (const [piece, label, quoted, closed] of plainText(typed).normalize().matchAll(PIECE)) {
    const [, name = '', value = ''] = label ? [piece, label, quoted] : (/^([a-z]+):(.*)/i.exec(piece) ?? []);
    const admits = FILTERS.get(name.toLowerCase())?.(value, standpoint);
    if (admits) filters.push({ name: name.toLowerCase(), admits });
    // A filter whose value is still being typed must not empty the list.
    if (admits || (FILTERS.has(name.toLowerCase()) && /^[\d-]*$/.test(value))) continue;
    hasText ||= quoted !== '';
    const isPath = pathsIn(piece)[0] === piece.replace(/\/$/, '');
    const term = { words: wordsOf(piece).slice(0, MOST_WORDS), exact: closed !== undefined, isPath };
    if (term.words.length > 0) terms.set(keyOf(term), term);
  }
  return { terms: [...terms.values()].slice(0, MOST_TERMS), filters, isWordless: hasText && terms.size === 0 };
}

export function keyOf({ words, exact, isPath }: Term): string {
  return words.join(isPath ? '/' : ' ') + (exact ? '' : '*');
}

/** An age such as `3d`, or the start of a day such as `2026-03-01`. */
function timeOf(value: string, now: number): number | undefined {
  const [, count, unit = ''] = /^(\d+)([a-z]+)$/.exec(value.toLowerCase()) ?? [];
  const minutes = count && UNITS.find(([name]) => name.startsWith(unit))?.[1];
  if (minutes) return now - Number(count) * minutes * MINUTE_MS;
  return (/^\d{4}-\d\d-\d\d$/.test(value) && Date.parse(`${value}T00:00`)) || undefined;
}
