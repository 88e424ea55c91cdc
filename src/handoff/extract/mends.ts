import type { EventOf } from '../../session/events.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import { type Extractor, keepLast, type Scene } from './extractor.ts';
import { gistOf } from './failures.ts';
import { shownPath } from './paths.ts';
import { brief, inlineCode, quoted } from './quoting.ts';
import { actionOf, invocationsOf, isCheck, isProbe, targetsOf } from './shell.ts';

const MOST_MENDS = 3;
/** After more steps than this, nobody can say which of them it was. */
const MOST_STEPS = 3;

interface Attempt {
  failure: EventOf<'command'>;
  /** What has been done since. */
  steps: Set<string>;
}

/** Commands that failed and soon after passed, with what came between. They are lessons, and no part of the text. */
export class Mends implements Extractor {
  readonly #scene: Scene;
  readonly #mends: (() => string)[] = [];
  #attempt?: Attempt;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  take(beat: Beat): void {
    if (beat.type === 'command') this.#ran(beat);
    if (beat.type === 'file-change') this.#step(`editing ${brief(shownPath(beat.path, this.#scene.directory()), 80)}`);
  }

  items(): Item[] {
    return [];
  }

  texts(): string[] {
    return this.#mends.map((describe) => describe());
  }

  #ran(run: EventOf<'command'>): void {
    if (run.outcome === 'unknown' || (run.outcome === 'passed' && !this.#attempt)) return;
    const work = workOf(run);
    if (work === '') return;
    if (run.outcome === 'failed') {
      this.#attempt = { failure: run, steps: new Set() };
    } else if (this.#attempt && work === workOf(this.#attempt.failure)) {
      this.#conclude(this.#attempt, run);
    } else if (!invocationsOf(run.command).some(isCheck)) {
      this.#step(`running ${codeOf(run)}`);
    }
  }

  #step(step: string): void {
    if ((this.#attempt?.steps.add(step).size ?? 0) > MOST_STEPS) this.#attempt = undefined;
  }

  #conclude({ failure, steps }: Attempt, success: EventOf<'command'>): void {
    this.#attempt = undefined;
    const isReworded = codeOf(success) !== codeOf(failure);
    // What passes when simply run again was mended by nothing.
    if (steps.size === 0 && !isReworded) return;
    const how = steps.size > 0 ? `after ${[...steps].join(', ')}` : `as ${codeOf(success)}`;
    this.#mends.push(() => {
      const gist = gistOf(failure.output ?? '');
      return `${codeOf(failure)} failed${gist && ` with ${quoted(gist, 120)}`}, and passed ${how}.`;
    });
    keepLast(this.#mends, MOST_MENDS);
  }
}

/** The same for two commands that differ only in their flags or variables. */
function workOf({ command }: EventOf<'command'>): string {
  const invocations = invocationsOf(command).filter((invocation) => !isProbe(invocation));
  return invocations.map((invocation) => `${actionOf(invocation)} ${targetsOf(invocation)}`).join('\n');
}

/** Its variables stay: they may be all that changed. */
function codeOf({ command }: EventOf<'command'>): string {
  return inlineCode(command.replace(/^\s*cd \S+ *&&\s*/, ''), 100);
}
