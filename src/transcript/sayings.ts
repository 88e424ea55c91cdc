/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu;
const RUN = 3;
/** A whole saying that is shorter than this, such as "ok" or "go on", is anybody's. */
const SHORTEST_TELLING = 8;
/** A heading, an address or a label of ours. */
const FRAME = /^(?:#{1,3} |> from |[\w ]{1,20}:$)/;

/**
 * What a session said, as runs of three words, by which it is known again in a text that does not say where it is from:
 * after that has cut it, quoted it, or made one line of it.
 */
export class Sayings {
  readonly #runs: Set<string>;

  static of(texts: readonly string[]): Sayings {
    const runs = new Set<string>();
    for (const text of texts) {
      for (const run of runsOf(wordsOf(text), RUN)) runs.add(run);
      for (const words of text.split('\n').map(wordsOf)) if (words.length < RUN) runs.add(words.join(' '));
    }
    runs.delete('');
    return new Sayings(runs);
  }

  private constructor(runs: Set<string>) {
    this.#runs = runs;
  }

  /** Less what these texts say too. */
  without(texts: readonly string[]): Sayings {
    const runs = new Set(this.#runs);
    for (const text of texts) for (const run of allRunsOf(text)) runs.delete(run);
    return new Sayings(runs);
  }

  /** Whether a text has any of them. */
  areIn(text: string): boolean {
    const isTelling = (run: string): boolean => run.length >= SHORTEST_TELLING || run.split(' ').length === RUN;
    return allRunsOf(text).some((run) => this.#runs.has(run) && isTelling(run));
  }

  /** Whether most of a text is theirs. */
  makeUp(text: string): boolean {
    const words = wordsOf(text);
    const runs = runsOf(words, Math.min(RUN, words.length));
    return runs.filter((run) => this.#runs.has(run)).length > runs.length / 2;
  }

  /** A text without the lines that have any of them. */
  takenFrom(text: string): string {
    const theirs = new Set(this.linesIn(text));
    return text
      .split('\n')
      .filter((line) => !theirs.has(line))
      .join('\n');
  }

  linesIn(text: string): string[] {
    return text.split('\n').filter((line) => !FRAME.test(line) && this.areIn(line));
  }
}

/** A session that is being forgotten, and those that were handed its words. */
export interface Forgetting {
  id: string;
  sayings: Sayings;
  /** By session id: what each of them has only from it. */
  heirs: ReadonlyMap<string, Sayings>;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

function runsOf(words: readonly string[], length: number): string[] {
  return words.slice(length - 1).map((_, start) => words.slice(start, start + length).join(' '));
}

function allRunsOf(text: string): string[] {
  const words = wordsOf(text);
  return [1, 2, RUN].flatMap((length) => runsOf(words, length));
}
