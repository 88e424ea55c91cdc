import { findSecrets } from './find-secrets.ts';
import { withMarkers } from './marker.ts';
import { Openings, openingOf } from './openings.ts';
import { shapeOf, UNLIKE_WORDS } from './value-shape.ts';

/** A shorter value turns up by chance, and so does a longer one that is made of words. */
const SHORTEST = { unlikeWords: 6, words: 8 };
/** Far more than a session holds, unless it prints a table of them, where the rules find each by itself. */
const MOST_VALUES = 10_000;
const LONGEST_VALUE = 2000;
const LONGEST_REPEAT = 300;
const JOINED_BEFORE = /[\w/.-]$/;
const JOINED_AFTER = /^(?:[\w/-]|\.\w)/;

/** The values that have been found to be secrets in one session, so that they are masked where nothing else tells. */
export class KnownSecrets {
  /** With each, whether it counts even inside a longer word or a path. */
  readonly #values = new Map<string, boolean>();
  readonly #openings = new Openings();
  /** Most of a session's strings are paths and commands that it has had before. */
  readonly #clean = new Set<string>();

  get count(): number {
    return this.#values.size;
  }

  /** Masks what the rules find in the text, and remembers it. */
  learnFrom(text: string): string {
    if (this.#clean.has(text)) return text;
    const secrets = findSecrets(text);
    if (secrets.length === 0 && text.length <= LONGEST_REPEAT) this.#clean.add(text);
    for (const { start, end, isDoubtful } of secrets) if (!isDoubtful) this.#remember(text.slice(start, end));
    return withMarkers(text, secrets);
  }

  /** Masks what is remembered. */
  maskIn(text: string): string {
    const spans = this.#openings.find(text, (candidate, start) => {
      const countsAnywhere = this.#values.get(candidate);
      if (countsAnywhere !== false) return countsAnywhere === true;
      const end = start + candidate.length;
      return !JOINED_BEFORE.test(text.charAt(start - 1)) && !JOINED_AFTER.test(text.slice(end, end + 2));
    });
    return withMarkers(text, spans);
  }

  redact(text: string): string {
    return this.maskIn(this.learnFrom(text));
  }

  #remember(value: string): void {
    if (this.#values.has(value) || this.count >= MOST_VALUES || value.length > LONGEST_VALUE) return;
    const shape = shapeOf(value);
    if (value.length < (UNLIKE_WORDS.includes(shape) ? SHORTEST.unlikeWords : SHORTEST.words)) return;
    // A token is found by its prefix wherever it stands.
    if (findSecrets(value).some(({ start, end }) => end - start === value.length)) return;
    const countsAnywhere = shape === 'random' || (shape === 'mixed' && value.length >= SHORTEST.words);
    // An address spells the same password in its own way.
    for (const spelling of [value, encodeURIComponent(value.toWellFormed()), JSON.stringify(value).slice(1, -1)]) {
      // A copy, since a slice would keep its whole text alive.
      this.#values.set(structuredClone(spelling), countsAnywhere);
      this.#openings.add(openingOf(spelling), spelling.length);
    }
  }
}
