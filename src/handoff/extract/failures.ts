import type { EventOf, SourcePointer } from '../../session/events.ts';
import { oneLine } from '../../text/plain-text.ts';
import { safeText } from '../../text/redact.ts';
import { idOf, makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import { type Extractor, type Scene, setNewest } from './extractor.ts';
import { shownPath } from './paths.ts';
import { quoted, shownCommand } from './quoting.ts';
import { actionOf, type Invocation, invocationsOf, isCheck, isProbe, targetsOf, withoutPrelude } from './shell.ts';

const MOST_FAILURES = 8;
const MOST_TASKS = 2;
/** After this many commands and edits the agent has found another way. A failing check matters far longer. */
const SHELF_LIFE = { check: 150, other: 12, slip: 2 };
/** The command was mistyped or run from the wrong place, which says nothing about the project. */
const SLIP =
  /^.{0,300}(?:file or directory not found|no such file or directory|usage:|unknown (?:flag|option|command)|accepts at most)/is;
const FIX_LEAD = 'Get this to pass: ';
const TELLING_LINE =
  /\b(?:error|fail(?:ed|ure|s)?|fatal|panic|exception|cannot|not found|denied|undefined|expected|conflict)\b|Error\b|[✗×]/i;
const WRITTEN = /^(`+) ?(.+?) ?\1 failed/;
/** These run a project's whole suite under one name, whatever tool is behind it. */
const TASK_RUNNERS = new Set(['make', 'just', 'mise', 'task']);

interface Failed {
  /** Put off, because most failures are mended before anybody asks. */
  describe(): string;
  command?: string;
  invocations: Invocation[];
  source?: SourcePointer;
  sort: keyof typeof SHELF_LIFE;
  expiresAt: number;
  editedSince?: boolean;
}

export function isFixTask(task: string): boolean {
  return task.startsWith(FIX_LEAD);
}

/** Commands and edits that failed and have not been made good. */
export class Failures implements Extractor {
  readonly #scene: Scene;
  readonly #open = new Map<string, Failed>();
  #clock = 0;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  take(beat: Beat): void {
    if (beat.type === 'command') this.#ran(beat);
    if (beat.type === 'file-change') {
      this.#tick((key) => key === `edit ${beat.path}`);
      for (const failed of this.#open.values()) failed.editedSince = true;
    }
    if (beat.type === 'edit-failed') {
      const describe = (): string =>
        `An edit of ${shownPath(beat.path, this.#scene.directory())} failed: ${quoted(beat.reason, 160)}`;
      this.#add(`edit ${beat.path}`, { describe, invocations: [], source: beat.source });
    }
  }

  inherit({ kind, section, text, source }: Item): void {
    const command = section === 'D' && kind !== 'job' ? WRITTEN.exec(text)?.[2] : undefined;
    if (command)
      this.#add(keyOf(command), { describe: () => text, command, invocations: invocationsOf(command), source });
  }

  items(): Item[] {
    const open = [...this.#open];
    const tasks = open.filter(([, failed]) => failed.sort === 'check').slice(-MOST_TASKS);
    return [
      ...tasks.map(([key, { command = '', source, editedSince }]) => {
        const context = editedSince ? 'it failed, and has not been run since the last edit' : 'its last run failed';
        return makeItem('task', `${FIX_LEAD}${shownCommand(command, 120)} - ${context}`, { key, source });
      }),
      ...open.map(([key, { describe, source }]) => makeItem('failure', describe(), { key, source })),
    ];
  }

  #ran({ command, outcome, exitCode, output = '', source }: EventOf<'command'>): void {
    if (outcome !== 'failed' && this.#open.size === 0) return;
    const invocations = invocationsOf(command).filter((invocation) => !isProbe(invocation));
    if (invocations.length === 0) return;
    const key = keyOf(command);
    // A new run is the later word on an old failure, whichever way it went.
    this.#tick(
      (old, failed) => outcome !== 'unknown' && (old === key || isRunAgain(failed, invocations, outcome === 'passed')),
    );
    if (outcome !== 'failed') return;
    const describe = (): string => {
      const gist = gistOf(output);
      const code = exitCode === undefined ? '' : ` (exit ${exitCode})`;
      return `${shownCommand(command, 200)} failed${code}${gist && `: ${quoted(gist, 240)}`}`;
    };
    this.#add(key, { describe, command, invocations, source }, output);
  }

  #add(key: string, failed: Omit<Failed, 'sort' | 'expiresAt'>, output = ''): void {
    const sort = SLIP.test(output) ? 'slip' : failed.invocations.some(isCheck) ? 'check' : 'other';
    setNewest(this.#open, key, { ...failed, sort, expiresAt: this.#clock + SHELF_LIFE[sort] }, MOST_FAILURES);
  }

  #tick(isMended: (key: string, failed: Failed) => boolean): void {
    this.#clock++;
    for (const [key, failed] of this.#open) {
      const mended = isMended(key, failed);
      if (mended || failed.expiresAt < this.#clock) this.#open.delete(key);
      if (mended) this.#scene.finished.add(idOf('failure', key)).add(idOf('task', key));
    }
  }
}

function keyOf(command: string): string {
  return oneLine(withoutPrelude(command));
}

function isRunAgain(failed: Failed, invocations: readonly Invocation[], passed: boolean): boolean {
  const suspects = failed.sort === 'check' ? failed.invocations.filter(isCheck) : failed.invocations;
  return suspects.some((old) =>
    invocations.some((run) => {
      if (passed && failed.sort === 'check' && TASK_RUNNERS.has(run.program) && /test|ci|check/.test(actionOf(run)))
        return true;
      const [before, now] = [targetsOf(old), targetsOf(run)];
      const overlap = before.some((first) => now.some((second) => holds(first, second) || holds(second, first)));
      return actionOf(old) === actionOf(run) && (overlap || before.length === 0 || now.length === 0);
    }),
  );
}

function holds(outer: string, inner: string): boolean {
  const bare = (target: string): string => target.replace(/^\.\/|\/?\.{3}$|\/$/g, '');
  return bare(inner).startsWith(bare(outer));
}

/** The lines of a command's output that say what went wrong. */
export function gistOf(output: string): string {
  const lines = safeText(output)
    .split('\n')
    .filter((line) => /\w/.test(line));
  const telling = lines.filter((line) => TELLING_LINE.test(line));
  // A line that names a place or a test says more than a runner's verdict.
  const specific = telling.filter((line) => /:\d|\w[_A-Z]\w*[a-z]/.test(line));
  const best = specific.length > 0 ? specific : telling;
  return (best.length > 0 ? best.slice(0, 2) : lines.slice(-2)).map(oneLine).join(' / ');
}
