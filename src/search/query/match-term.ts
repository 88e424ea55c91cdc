import { LRUCache } from 'lru-cache';
import type { Database } from '../index/database.ts';
import { IDS_PER_TIER, LONGEST_STUB, NAME_TIERS, SCOPES, type Scope, stubOf, TIERS } from '../index/tiers.ts';
import { jointsOf } from '../words.ts';
import type { Spellings } from './highlighter.ts';
import { keyOf, type Term } from './parse-query.ts';
import { Spelling } from './spelling.ts';

/** How much of a whole word's weight goes to one that only starts with what was typed. */
const PREFIX = 0.75;
/** And to a guess, when what was typed is found nowhere. */
const CORRECTION = { scopes: SCOPES, share: 0.7, tiers: TIERS.length } as const;
/** When it is found, a name that is only like it comes after every true match. */
const NEAR_MISS = { scopes: ['names'], share: 0.18, tiers: NAME_TIERS } as const;
/** To find a phrase that ends in a shorter prefix, FTS5 would merge the positions of a large part of all words. */
const PHRASE_PREFIX_FROM = 3;
const NEAR_WORDS = 40;
const REMEMBERED_TERMS = 64;
const WEIGHTS = TIERS.map(({ weight }) => weight);

export interface TermMatch {
  /** By a document's id: from 0, where it does not match, to 1, where the term is in its title. */
  strengths: Float32Array;
  /** How many documents match. */
  count: number;
  /** What to highlight: the term's own words, or else a guess. */
  needles: Spellings[];
}

/** What counts as a word: itself alone, any word that starts with it too, or also what it may be a slip for. */
type Reach = 'whole' | 'start' | Leniency;
/** A word that is found nowhere is corrected. To guess is also to take the names that are like one that is found. */
export type Leniency = 'correct' | 'guess';

/** Words hold letters and digits alone, so nothing that was typed can reach FTS5 as syntax. */
const quoted = (words: readonly string[]): string => `"${words.join(' ')}"`;

/** Matches terms against the index as it is at one moment. From key to key most stay the same, and are remembered. */
export class TermMatcher {
  readonly #database: Database;
  readonly #spellings: Record<Scope, Spelling>;
  readonly #idLimit: number;
  readonly #remembered = new LRUCache<string, TermMatch>({ max: REMEMBERED_TERMS });

  constructor(database: Database, idLimit: number) {
    this.#database = database;
    this.#spellings = { names: new Spelling(database, 'names'), text: new Spelling(database, 'text') };
    this.#idLimit = idLimit;
  }

  /** Words that are nowhere together, and are not in quotes, are taken one by one. */
  match(term: Term, leniency: Leniency): TermMatch {
    const [first = '', ...others] = term.words;
    if (others.length === 0) return this.#word(first, term.exact ? 'whole' : leniency);
    return this.#remember(`${leniency} phrase ${keyOf(term)}`, () => {
      const together = term.isPath ? this.#matchPath(term.words) : this.#matchPhrase(term);
      if (together.count > 0 || term.exact) return together;
      return this.#weakestOf(term.words.map((word) => this.#word(word, leniency)));
    });
  }

  /** The ids of the documents in which these words stand together. */
  together(words: readonly string[], isPrefix = false): number[] {
    return this.#withPositions(quoted(words) + (isPrefix ? '*' : ''));
  }

  /** The ids of those in which these runs of words stand within a few lines of each other. */
  near(runs: readonly string[][]): number[] {
    return this.#withPositions(`NEAR(${runs.map(quoted).join(' ')}, ${NEAR_WORDS})`);
  }

  #withPositions(expression: string): number[] {
    return this.#database.json('SELECT json_group_array(rowid) FROM phrases WHERE phrases MATCH ?', expression);
  }

  #remember(key: string, find: () => TermMatch): TermMatch {
    const match = this.#remembered.get(key) ?? find();
    this.#remembered.set(key, match);
    return match;
  }

  #word(word: string, reach: Reach): TermMatch {
    return this.#remember(`${reach} ${word}`, () => this.#matchWord(word, reach));
  }

  #matchWord(word: string, reach: Reach): TermMatch {
    const spellings = [[word]];
    const match = this.#noMatch(spellings);
    this.#add(match, quoted([word]), 1);
    if (reach === 'whole') return match;
    this.#add(match, word.length <= LONGEST_STUB ? quoted([stubOf(word)]) : `${quoted([word])}*`, PREFIX);
    if (reach === 'start' || (reach === 'correct' && match.count > 0)) return match;
    const { scopes, share, tiers } = match.count > 0 ? NEAR_MISS : CORRECTION;
    const guesses = scopes
      .flatMap((scope) => this.#spellings[scope].guess(word))
      .sort((a, b) => b.likeness - a.likeness);
    for (const likeness of new Set(guesses.map((guess) => guess.likeness))) {
      const alike = guesses.filter((guess) => guess.likeness === likeness).map((guess) => [guess.word]);
      this.#add(match, alike.map(quoted).join(' OR '), share * likeness, tiers);
      spellings.push(...alike);
    }
    return match;
  }

  /** A path is as strong as the weakest of its joints. The last may end in the start of a longer word. */
  #matchPath(words: string[]): TermMatch {
    const joints = jointsOf(words);
    const parts = joints.map((joint, index) => this.#joint(joint, index === joints.length - 1 ? 'start' : 'whole'));
    return { ...this.#weakestOf(parts), needles: [[words]] };
  }

  #joint(joint: string, reach: Reach): TermMatch {
    return this.#remember(`${reach} ${joint}`, () => {
      const match = this.#noMatch([]);
      match.count += raiseTo(match.strengths, this.#rows('paths', quoted([joint])), 1);
      if (reach === 'start')
        match.count += raiseTo(match.strengths, this.#rows('paths', `${quoted([joint])}*`), PREFIX);
      return match;
    });
  }

  /** A phrase is as strong as the weakest of its words. */
  #matchPhrase({ words, exact }: Term): TermMatch {
    const isPrefix = !exact && (words.at(-1)?.length ?? 0) >= PHRASE_PREFIX_FROM;
    const match = this.#noMatch([words]);
    const found = this.together(words, isPrefix);
    if (found.length === 0) return match;
    for (const id of found) match.strengths[id] = 1;
    for (const [index, word] of words.entries()) {
      const reach = isPrefix && index === words.length - 1 ? 'start' : 'whole';
      match.count = limitTo(match.strengths, this.#word(word, reach).strengths);
    }
    return match;
  }

  #weakestOf(parts: readonly TermMatch[]): TermMatch {
    const strengths = new Float32Array(this.#idLimit).fill(1);
    let count = 0;
    for (const part of parts) count = limitTo(strengths, part.strengths);
    return { strengths, count, needles: parts.flatMap(({ needles }) => needles) };
  }

  #noMatch(spellings: Spellings): TermMatch {
    return { strengths: new Float32Array(this.#idLimit), count: 0, needles: [spellings] };
  }

  #add(match: TermMatch, expression: string, share: number, tiers?: number): void {
    match.count += raiseTo(match.strengths, this.#rows('words', expression, tiers), share);
  }

  #rows(table: 'words' | 'paths', expression: string, tiers: number = TIERS.length): number[] {
    const sql = `SELECT json_group_array(rowid) FROM ${table} WHERE ${table} MATCH ? AND rowid < ?`;
    return this.#database.json(sql, expression, tiers * IDS_PER_TIER);
  }
}

/** Raises each row's document to its tier's weight. Returns how many had not matched before. */
function raiseTo(strengths: Float32Array, rows: readonly number[], share: number): number {
  let count = 0;
  for (const row of rows) {
    const id = row % IDS_PER_TIER;
    if (strengths[id] === 0) count++;
    strengths[id] = Math.max(strengths[id] ?? 0, share * (WEIGHTS[(row - id) / IDS_PER_TIER] ?? 0));
  }
  return count;
}

/** Returns how many still match. */
function limitTo(strengths: Float32Array, limits: Float32Array): number {
  strengths.set(strengths.map((strength, id) => Math.min(strength, limits[id] ?? 0)));
  return strengths.reduce((count, strength) => count + Math.sign(strength), 0);
}
