import { createHash } from 'node:crypto';
import { closeSync, openSync, writeSync } from 'node:fs';
import { Author } from './author.ts';
import { ClaudeScribe } from './claude-scribe.ts';
import { CodexScribe } from './codex-scribe.ts';
import type { Scribe, SessionIdentity } from './scribe.ts';

export const SCRIBES = { claude: ClaudeScribe, codex: CodexScribe };
export type AgentName = keyof typeof SCRIBES;

/** As in the public sessions. */
const TOOL_CALLS_PER_TURN: Record<AgentName, number> = { claude: 15, codex: 28 };

/**
 * A working session without end. Its make-up follows 18 public sessions of Claude Code: by bytes about 70% tool
 * results, 8% each of thinking, bookkeeping and tool calls, and 3% replies, in records of 3.5 KB on average.
 */
export class SyntheticSession {
  readonly sessionId: string;
  readonly #scribe: Scribe;
  readonly #author: Author;
  readonly #callsPerTurn: number;

  constructor(agent: AgentName, seed: number, identity: Partial<SessionIdentity> = {}, author = new Author(seed)) {
    const digest = createHash('sha256').update(`${agent} ${seed}`).digest('hex');
    this.sessionId = identity.sessionId ?? digest.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
    this.#scribe = new SCRIBES[agent]({ sessionId: this.sessionId, directory: identity.directory ?? '/home/dev/shop' });
    this.#author = author;
    this.#callsPerTurn = TOOL_CALLS_PER_TURN[agent];
  }

  /** The lines of the next turn. A `scale` below 1 shrinks it, for a transcript that is small but eventful. */
  nextTurn(scale = 1): string {
    const author = this.#author;
    this.#scribe.prompt(author.request());
    for (let calls = author.size(this.#callsPerTurn * Math.sqrt(scale)); calls > 0; calls--) this.#step(scale);
    if (author.random() < 0.04) return this.#scribe.interrupt().take();
    this.#scribe.conclude(author.prose(author.size(1100 * scale)));
    if (author.random() < 0.05) this.#scribe.compact(author.prose(12_000 * scale));
    return this.#scribe.take();
  }

  /** Appends whole turns to the file until at least this many bytes have been added. */
  appendTo(path: string, bytes: number): void {
    const file = openSync(path, 'a');
    for (let written = 0; written < bytes; ) written += writeSync(file, this.nextTurn());
    closeSync(file);
  }

  #step(scale: number): void {
    const [author, scribe] = [this.#author, this.#scribe];
    const code = (mean: number): string => author.code(author.size(mean * scale));
    if (author.random() < 0.5) scribe.think(author.prose(author.size(900 * scale)));
    if (author.random() < 0.35) scribe.say(author.prose(author.size(120)));
    for (let records = author.size(1); records > 0; records--) scribe.bookkeep(code(300));
    const roll = author.random();
    if (roll < 0.25) scribe.read(author.path(), code(7000));
    else if (roll < 0.47) scribe.edit(author.path(), code(800), code(18_000));
    else if (roll < 0.65) scribe.run(`rg -n ${author.name()} src`, { output: code(900) });
    else if (roll < 0.8) scribe.run(`git diff -- ${author.path()}`, { output: code(2000) });
    else if (roll < 0.96)
      scribe.run(`npm test -- ${author.path()}`, { exitCode: Number(roll < 0.82), output: code(1200) });
    else {
      const statuses = ['completed', 'in_progress', 'pending'] as const;
      scribe.todos(statuses.map((status) => ({ status, text: `Rework ${author.name()} for the ${author.noun()}` })));
    }
  }
}
