import type { EventOf } from '../../session/events.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import { type Extractor, keepLast, type Scene } from './extractor.ts';
import { brief, shownCommand } from './quoting.ts';
import { invocationsOf, isCheck, isProbe } from './shell.ts';

const MOST_SHOWN = 10;
/** Enough that some are left once the probes are taken out. */
const MOST_KEPT = 60;
const COMMAND_LENGTH = 160;

type Call = EventOf<'command' | 'service-call'>;

/** Identical calls in a row. */
interface Run {
  last: Call;
  count: number;
  lastFailure?: Call;
}

export class RecentCommands implements Extractor {
  readonly #scene: Scene;
  readonly #runs: Run[] = [];

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  take(beat: Beat): void {
    if (beat.type !== 'command' && beat.type !== 'service-call') return;
    const previous = this.#runs.at(-1);
    const earlier = previous && keyOf(previous.last) === keyOf(beat) ? this.#runs.pop() : undefined;
    const failed = beat.type === 'command' ? beat.outcome === 'failed' : beat.failed;
    this.#runs.push({
      last: beat,
      count: (earlier?.count ?? 0) + 1,
      lastFailure: failed ? beat : earlier?.lastFailure,
    });
    keepLast(this.#runs, MOST_KEPT);
  }

  items(): Item[] {
    const keys = this.#runs.map(({ last }) => keyOf(last));
    return this.#runs
      .filter(({ last }, index) => keys.lastIndexOf(keyOf(last)) === index && !onlyLooks(last))
      .slice(-MOST_SHOWN)
      .map((run) => makeItem('command', this.#describe(run), { key: keyOf(run.last), source: run.last.source }));
  }

  #describe({ last, count, lastFailure }: Run): string {
    const code =
      lastFailure?.type === 'command' && lastFailure.exitCode !== undefined ? `exit ${lastFailure.exitCode}` : '';
    const notes = [count > 1 && `×${count}`, lastFailure === last ? code : lastFailure && `${code || 'failed'} before`];
    const note = notes.some(Boolean) ? ` (${notes.filter(Boolean).join(', ')})` : '';
    if (last.type === 'service-call') return `${last.failed ? '✗' : '✓'} ${last.name} ${brief(last.input, 100)}${note}`;
    const command = last.command.replaceAll(`${this.#scene.directory()}/`, '');
    const link =
      last.outcome === 'passed' ? /https:\/\/\S+\/(?:pull|merge_requests)\/\d+/.exec(last.output ?? '') : null;
    return `${markOf(last)} ${shownCommand(command, COMMAND_LENGTH)}${note}${link ? ` → ${link[0]}` : ''}`;
  }
}

function keyOf(call: Call): string {
  return call.type === 'command' ? call.command : call.name + call.input;
}

function onlyLooks(call: Call): boolean {
  return call.type === 'command' && invocationsOf(call.command).every(isProbe);
}

/** A check that is piped into `tail` exits with 0 whether or not it passed. */
function markOf({ command, outcome }: EventOf<'command'>): string {
  if (outcome === 'failed') return '✗';
  const isMasked = !command.includes('pipefail') && invocationsOf(command).some((run) => run.piped && isCheck(run));
  return outcome === 'unknown' || isMasked ? '?' : '✓';
}
