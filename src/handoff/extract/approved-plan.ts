import type { EventOf } from '../../session/events.ts';
import { safeText } from '../../text/redact.ts';
import { proseLines, withoutMarkup } from '../../text/sentences.ts';
import { topicWords } from '../../text/similarity.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat, Conclusion } from './dialogue.ts';
import type { Extractor, Scene } from './extractor.ts';
import { brief } from './quoting.ts';
import { mentions, reportedDone } from './reports.ts';

const MOST_STEPS = 12;
const LEADS = { approved: 'Approved plan', proposed: 'Proposed plan' };
/** Tried in turn: the first that any line matches is how this plan marks its steps. */
const STEP_MARKS = [/^#{2,4} +(?:(?:Step|Phase|Task|Change|Part) +\w+|\d+[.):])/i, /^\d+[.)] /, /^[-*] /];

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
    if (beat.type === 'conclusion') this.#steps = remaining(this.#steps, beat.conclusion);
    if (beat.type !== 'plan') return;
    const lines = proseLines(safeText(beat.text));
    const mark = STEP_MARKS.find((candidate) => lines.some((line) => candidate.test(line)));
    this.#plan = beat;
    this.#steps = lines.filter((line) => mark?.test(line)).map((line) => brief(withoutMarkup(line), 100));
  }

  inherit(item: Item): void {
    if (item.text.startsWith(LEADS.approved)) this.#inherited = makeItem('plan', item.text, { source: item.source });
  }

  items(): Item[] {
    if (!this.#plan) return this.#inherited ? [this.#inherited] : [];
    const { text, path, approved, source } = this.#plan;
    const steps = remaining(this.#steps, this.#scene.dialogue.conclusion).slice(0, MOST_STEPS);
    const title = brief(withoutMarkup(proseLines(safeText(text))[0] ?? ''), 100).replace(/\.$/, '');
    const rest = steps.length > 0 ? ` Not reported done: ${steps.map((step) => `☐ ${step}`).join('; ')}` : '';
    const lead = approved ? LEADS.approved : LEADS.proposed;
    return [makeItem('plan', `${lead}${path ? ` at ${path}` : ''}: ${title}.${rest}`, { key: text, source })];
  }
}

function remaining(steps: string[], conclusion: Conclusion | undefined): string[] {
  if (!conclusion || steps.length === 0) return steps;
  const done = reportedDone(conclusion.text);
  return steps.filter((step) => !mentions(done, topicWords(step.replace(/^\w+ \w+: /, ''))));
}
