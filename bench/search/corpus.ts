import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Author } from '../transcripts/author.ts';
import { SyntheticSession } from '../transcripts/generate.ts';

const VOCABULARY = 40_000;
const PROJECTS = 30;
const MEAN_SESSION_BYTES = 330_000;
const SPAN_MS = 365 * 86_400_000;
const ONSETS = 'b c d f g h l m n p r s t v w br ch cl cr dr fl gr pl pr sh sp st tr'.split(' ');
const VOWELS = 'a e i o u a e i o ea ou'.split(' ');
const CODAS = ['', '', '', ...'n r s t l m ck nd st'.split(' ')];

/** Common words are short, as in a language, so that many are one slip from another. */
function makeVocabulary(): string[] {
  const dice = new Author(0);
  const syllable = (): string => dice.pick(ONSETS) + dice.pick(VOWELS) + dice.pick(CODAS);
  const words = new Set<string>();
  while (words.size < VOCABULARY) {
    const syllables = 1 + Math.floor(dice.random() * (words.size < 2000 ? 2 : 3));
    const word = Array.from({ length: syllables }, syllable).join('');
    if (word.length >= 4) words.add(word);
  }
  return [...words];
}

const WORDS = makeVocabulary();

/** Writes about a few topics of its own, and otherwise uses words as often as Zipf's law has it. */
class TopicalAuthor extends Author {
  readonly topics = Array.from({ length: 4 }, () => this.#word(20));

  override noun(): string {
    return this.random() < 0.15 ? this.pick(this.topics) : this.#word(1);
  }

  override request(): string {
    return `${super.request()} ${this.prose(this.size(80))}`;
  }

  #word(commonest: number): string {
    return WORDS[Math.floor(commonest * (VOCABULARY / commonest) ** this.random()) - 1] ?? '';
  }
}

export interface Generated {
  id: string;
  directory: string;
  /** The words of its title, but for the verb. */
  topics: string[];
  /** What someone might remember of it besides: a name in the code, a path and a phrase. */
  details: string[];
  bytes: number;
}

/** Writes the session with this number into `home`, where its agent would. Three in ten are Codex's. */
export function writeSession(home: string, number: number, now: number): Generated {
  const author = new TopicalAuthor(number + 1);
  const agent = author.random() < 0.3 ? 'codex' : 'claude';
  const project = WORDS[500 + Math.floor(PROJECTS * author.random() ** 2)];
  const directory = join(home, 'code', project ?? '');
  const session = new SyntheticSession(agent, number, { directory }, author);
  const { sessionId: id } = session;
  const { topics } = author;
  const title = `${author.verb()} ${topics.join(' ')}`;
  const time = new Date(now - SPAN_MS * author.random() ** 2);
  const day = time.toISOString().slice(0, 10);

  let text = '';
  for (const size = author.size(MEAN_SESSION_BYTES); text.length < size; ) text += session.nextTurn();
  const details = [/calls `(\w+)`/, /in `(src\/[\w/.]+)`/, /The (\w+ \w+ in) `/].flatMap(
    (pattern, index) => pattern.exec(text)?.[1]?.replace(/.+/, index === 2 ? '"$&"' : '$&') ?? [],
  );
  text = text
    .replaceAll('"timestamp":"2026-01-05', `"timestamp":"${day}`)
    .replaceAll('"gitBranch":"main"', `"gitBranch":"${author.random() < 0.5 ? 'main' : `fix/${topics[0]}`}"`);

  const path =
    agent === 'claude'
      ? join(home, '.claude/projects', directory.replace(/\W/g, '-'), `${id}.jsonl`)
      : join(home, '.codex/sessions', ...day.split('-'), `rollout-${day}T09-00-00-${id}.jsonl`);
  mkdirSync(dirname(path), { recursive: true });
  if (agent === 'claude') text += `${JSON.stringify({ type: 'ai-title', aiTitle: title, sessionId: id })}\n`;
  else
    writeFileSync(join(home, '.codex/session_index.jsonl'), `${JSON.stringify({ id, thread_name: title })}\n`, {
      flag: 'a',
    });
  writeFileSync(path, text);
  utimesSync(path, time, time);
  // A slice of the text would keep all of it in memory.
  return { id, directory, topics, details: structuredClone(details), bytes: Buffer.byteLength(text) };
}

/** One letter dropped, doubled with another, changed, or swapped with the next. */
export function mistype(word: string, dice: Author): string {
  const at = Math.floor(dice.random() * (word.length - 1));
  const [before, here, next, rest] = [word.slice(0, at), word.charAt(at), word.charAt(at + 1), word.slice(at + 2)];
  const stray = dice.pick([...'abcdefghijklmnopqrstuvwxyz']);
  const typed = before + dice.pick([next, here + stray + next, stray + next, next + here]) + rest;
  return typed === word ? mistype(word, dice) : typed;
}
