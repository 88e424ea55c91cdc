const NOUNS =
  `cart invoice ledger coupon session queue parser index cache worker schema tenant refund basket locale currency
  webhook router cursor batch report export upload avatar profile vendor stock shipment parcel audit metric alert
  retry backoff lease shard replica snapshot migration fixture bundle theme widget toolbar gateway socket`.split(/\s+/);
const VERBS = 'load save parse render merge split check build fetch sort round apply resolve flush encode'.split(' ');
/** Cutting a long text from one pool is as good as writing it afresh, and a thousand times quicker. */
const POOL_LINES = 20_000;

/** Makes up prose and code. The same seed gives the same text. */
export class Author {
  #state: number;
  static #pool?: string;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** From 0 up to 1 (the mulberry32 generator). */
  random(): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  pick<Choice>(choices: readonly Choice[]): Choice {
    return choices[Math.floor(this.random() * choices.length)] as Choice;
  }

  /** Mostly small and now and then large, as the sizes of outputs are. */
  size(mean: number): number {
    return Math.ceil(-mean * Math.log(1 - this.random()));
  }

  noun(): string {
    return this.pick(NOUNS);
  }

  verb(): string {
    return this.pick(VERBS);
  }

  name(): string {
    return (
      this.verb() + [this.noun(), this.noun()].map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('')
    );
  }

  path(): string {
    return `src/${this.pick(NOUNS.slice(0, 8))}/${this.noun()}.ts`;
  }

  request(): string {
    const rule = this.random() < 0.15 ? ` Never ${this.verb()} the ${this.noun()} ${this.noun()} twice.` : '';
    return `Can you ${this.verb()} the ${this.noun()} ${this.noun()} before the ${this.noun()} in \`${this.name()}\`?${rule}`;
  }

  prose(characters: number): string {
    let text = '';
    while (text.length < characters) text += this.#sentence() + (this.random() < 0.3 ? '\n\n' : ' ');
    return text.trim();
  }

  code(characters: number): string {
    Author.#pool ??= new Author(0).#lines(POOL_LINES);
    const start = Author.#pool.indexOf('\n', this.random() * Math.max(0, Author.#pool.length - characters)) + 1;
    return Author.#pool.slice(start, start + characters);
  }

  #sentence(): string {
    const roll = this.random();
    if (roll < 0.03) return `I chose a ${this.noun()} ${this.noun()} because the ${this.noun()} is shared.`;
    if (roll < 0.05) return `Next, I'll ${this.verb()} the ${this.noun()} ${this.noun()}.`;
    return `The ${this.noun()} ${this.noun()} in \`${this.path()}\` calls \`${this.name()}\` for each ${this.noun()}.`;
  }

  #lines(count: number): string {
    const shapes = [
      () => `export function ${this.name()}(${this.noun()}: Options): Result {`,
      () =>
        `\tconst ${this.noun()} = await ${this.noun()}.${this.verb()}("${this.noun()}", { limit: ${this.size(50)} });`,
      () => `\tif (!${this.noun()}) throw new Error("no ${this.noun()} to ${this.verb()}");`,
      () => `\t// The ${this.noun()} comes before the ${this.noun()}${this.random() < 0.05 ? ' → see above' : ''}.`,
      () => `\treturn ${this.name()}(${this.noun()});\n}\n`,
    ];
    return Array.from({ length: count }, () => this.pick(shapes)()).join('\n');
  }
}
