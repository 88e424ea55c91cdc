export interface Todo {
  text: string;
  status: 'pending' | 'in_progress' | 'completed';
}

export interface SessionIdentity {
  sessionId: string;
  directory: string;
}

/** Writes down a made-up session in one agent's own records. The benchmarks and the tests both use it. */
export abstract class Scribe {
  readonly sessionId: string;
  readonly directory: string;
  #lines: string[] = [];
  #clock = Date.UTC(2026, 0, 5, 9);
  #ids = 0;

  constructor({ sessionId, directory }: SessionIdentity) {
    this.sessionId = sessionId;
    this.directory = directory;
  }

  abstract prompt(text: string): this;
  /** A reply after which the agent goes on working. */
  abstract say(text: string): this;
  /** The reply that ends a turn. */
  abstract conclude(text: string): this;
  abstract think(text: string): this;
  abstract run(command: string, result?: { exitCode?: number; output?: string }): this;
  abstract read(path: string, content: string): this;
  abstract edit(path: string, code: string, original?: string): this;
  abstract todos(todos: Todo[]): this;
  /** Context from a hook. */
  abstract inject(text: string): this;
  abstract interrupt(): this;
  abstract compact(summary: string): this;
  /** A record that says nothing about the work, of about this text's size. */
  abstract bookkeep(text: string): this;

  write(record: object): this {
    this.#lines.push(`${JSON.stringify(record)}\n`);
    return this;
  }

  /** The lines written since the last call. */
  take(): string {
    return this.#lines.splice(0).join('');
  }

  protected now(): string {
    this.#clock += 1000;
    return new Date(this.#clock).toISOString();
  }

  protected nextId(): string {
    return `${this.sessionId.slice(0, 8)}-0000-4000-8000-${String(++this.#ids).padStart(12, '0')}`;
  }
}
