import type { EventOf, JobKind } from '../../session/events.ts';
import { idOf, makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import { type Extractor, type Scene, setNewest } from './extractor.ts';
import { brief, quoted } from './quoting.ts';
import { invocationsOf, isCheck } from './shell.ts';

const MOST_JOBS = 30;
/** A failed job stays a task for this many turns, or until it is run again. */
const SHELF_LIFE = 3;
/** Not every version records a job's end. A test run or a build is over by the time this many commands have followed. */
const COMMANDS_PER_CHECK = 40;
const NAMES: Record<JobKind, string> = {
  command: 'Background command',
  subagent: 'Subagent',
  cron: 'Cron job',
  'wake-up': 'Wake-up',
};
const WRITTEN = new RegExp(`^(?:${Object.values(NAMES).join('|')}) (\\S+) \\((?:running|scheduled)`);

interface Job {
  item: Item;
  start: Pick<EventOf<'job-start'>, 'kind' | 'description' | 'outputFile'>;
  commandsLeft: number;
}

/** Background commands, subagents, crons and wake-ups; and, as tasks, those that ended badly. */
export class Jobs implements Extractor {
  readonly #scene: Scene;
  readonly #running = new Map<string, Job>();
  readonly #failed = new Map<string, { item: Item; description: string; turnsLeft: number }>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  take(beat: Beat): void {
    if (beat.type === 'job-start') this.#start(beat);
    if (beat.type === 'job-end') this.#end(beat);
    if (beat.type === 'command') this.#ran(beat.command);
    if (beat.type === 'conclusion')
      for (const [id, job] of this.#failed) if (--job.turnsLeft === 0) this.#failed.delete(id);
  }

  inherit({ section, text, source }: Item): void {
    const id = section === 'D' ? WRITTEN.exec(text)?.[1] : undefined;
    if (!id) return;
    const start = { kind: 'command', description: text.slice(text.indexOf('): ') + '): '.length) } as const;
    this.#running.set(id, {
      item: makeItem('job', text, { key: id, source }),
      start,
      commandsLeft: Number.POSITIVE_INFINITY,
    });
  }

  items(): Item[] {
    const jobs = [...this.#running.values()];
    const wakeUps = jobs
      .filter(({ start }) => start.kind === 'wake-up')
      .map(({ start, item }) =>
        makeItem('task', `On waking up: ${brief(start.description, 300)}`, { source: item.source }),
      );
    return [...[...this.#failed.values(), ...jobs].map(({ item }) => item), ...wakeUps];
  }

  #start(start: EventOf<'job-start'>): void {
    const { id, kind, description, schedule, outputFile, source } = start;
    const status = kind === 'cron' || kind === 'wake-up' ? `scheduled${schedule ? `, ${schedule}` : ''}` : 'running';
    const text = `${NAMES[kind]} ${id} (${status}): ${brief(description, 200)}${outputFile ? `; output in ${outputFile}` : ''}`;
    const endsByItself =
      kind === 'command' && !/watch|serve|dev\b/.test(description) && invocationsOf(description).some(isCheck);
    const commandsLeft = endsByItself ? COMMANDS_PER_CHECK : Number.POSITIVE_INFINITY;
    setNewest(this.#running, id, { item: makeItem('job', text, { key: id, source }), start, commandsLeft }, MOST_JOBS);
    this.#retried(description);
  }

  #end({ id, failed, summary, source }: EventOf<'job-end'>): void {
    const job = this.#running.get(id);
    if (!job) return;
    this.#running.delete(id);
    this.#scene.finished.add(idOf('job', id));
    if (!failed) return;
    const { description, outputFile } = job.start;
    const context = [`job ${id}`, summary, outputFile && `output in ${outputFile}`].filter(Boolean).join(', ');
    const item = makeItem('task', `Find out why ${quoted(description, 140)} failed - ${context}`, { source });
    setNewest(this.#failed, id, { item, description, turnsLeft: SHELF_LIFE }, MOST_JOBS);
  }

  #ran(command: string): void {
    this.#retried(command);
    for (const [id, job] of this.#running) if (--job.commandsLeft === 0) this.#running.delete(id);
  }

  #retried(command: string): void {
    for (const [id, { description, item }] of this.#failed) {
      if (!description.endsWith(command)) continue;
      this.#scene.finished.add(item.id);
      this.#failed.delete(id);
    }
  }
}
