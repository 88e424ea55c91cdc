import type { EventOf } from '../../session/events.ts';
import { safeText } from '../../text/redact.ts';
import { proseLines, withoutMarkup } from '../../text/sentences.ts';
import { topicWords } from '../../text/similarity.ts';
import { idOf, makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat, Conclusion } from './dialogue.ts';
import type { Extractor, Scene } from './extractor.ts';
import { closingQuestion } from './questions.ts';
import { brief } from './quoting.ts';
import { announcedSteps, mentions, reportedDone } from './reports.ts';

const MOST_STEPS = 12;
const LEADS = { approved: 'Approved plan', proposed: 'Proposed plan' };
const TASK = 'Carry out the approved plan';
/** Tried in turn: the first that any line matches is how this plan marks its steps. */
const STEP_MARKS = [/^#{2,4} +(?:(?:Step|Phase|Task|Change|Part) +\w+|\w{1,2}[.):] )/i, /^\d+[.)] /, /^[-*] /];

/** The latest plan from plan mode, with the steps that the agent has not reported done. */
export class ApprovedPlan implements Extractor {
  readonly #scene: Scene;
  #plan?: EventOf<'plan'>;
  #steps: string[] = [];
  #inherited?: Item;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  take(beat: Beat): void {
    if (beat.type === 'plan') {
      this.#plan = beat;
      this.#steps = stepsOf(beat.text);
    }
    if (this.#steps.length === 0) return;
    if (beat.type === 'conclusion') this.#steps = remaining(this.#steps, beat.conclusion);
    // Tasks that are recorded after a plan are its steps, and are kept up to date.
    if (beat.type === 'task-list' || (beat.type === 'task' && beat.created)) this.#steps = [];
    if (this.#steps.length === 0) this.#scene.finished.add(idOf('task', TASK));
  }

  inherit({ text, source }: Item): void {
    if (text.startsWith(LEADS.approved)) this.#inherited = makeItem('plan', text, { source });
  }

  items(): Item[] {
    if (!this.#plan) return this.#inherited ? [this.#inherited] : [];
    const { text, path, approved, source } = this.#plan;
    const steps = remaining(this.#steps, this.#scene.dialogue.conclusion).slice(0, MOST_STEPS);
    const title = brief(/^# +(?!Plan$)(.+)/m.exec(text)?.[1] ?? '', 100);
    const name = `${approved ? LEADS.approved : LEADS.proposed}${title && ` “${title}”`}${path ? ` at ${path}` : ''}`;
    const rest = steps.length > 0 ? `. Not reported done: ${steps.map((step) => `☐ ${step}`).join('; ')}` : '';
    const task = { ...makeItem('task', `${TASK} - next: ${steps[0]}`, { source }), done: steps.length === 0 };
    return [makeItem('plan', name + rest, { key: text, source }), ...(approved ? [task] : [])];
  }
}

function stepsOf(plan: string): string[] {
  const lines = proseLines(safeText(plan));
  const mark = STEP_MARKS.find((candidate) => lines.some((line) => candidate.test(line)));
  return lines.filter((line) => mark?.test(line)).map((line) => brief(withoutMarkup(line), 100));
}

function remaining(steps: string[], conclusion: Conclusion | undefined): string[] {
  if (!conclusion || steps.length === 0) return steps;
  const { text, worked } = conclusion;
  const done = reportedDone(text);
  const rest = steps.filter((step) => !mentions(done, topicWords(step.replace(/^\w+ \w+: /, ''))));
  // An agent that stops part of the way says so: it names a step that it did, says what is left, or asks.
  const stoppedShort = rest.length < steps.length || announcedSteps(conclusion).length > 0 || closingQuestion(text);
  return worked && !stoppedShort ? [] : rest;
}
