import type { EventOf } from '../../session/events.ts';
import { sentencesOf } from '../../text/sentences.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import type { Extractor, Scene } from './extractor.ts';
import { closingQuestion, type Message } from './message.ts';
import { brief, quoted, spoken } from './quoting.ts';

const REQUEST_LENGTH = 160;
const LEADS = {
  new: 'Act on the request',
  begun: 'Finish the request',
  interrupted: 'If the user still wants it, finish',
};
const BREAKS = {
  interrupt: 'The user interrupted the last turn.',
  error: 'The last turn ended in an API error, so its work may be half done.',
};

export function isOpenRequest(task: string): boolean {
  return Object.values(LEADS).some((lead) => task.startsWith(`${lead} “`));
}

/** How the conversation stands: requests not yet answered, a question to the user, a broken turn, the mode. */
export class OpenTurn implements Extractor {
  readonly #scene: Scene;
  #questions: EventOf<'question'>[] = [];
  #mode?: EventOf<'mode'>;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  take(beat: Beat): void {
    if (beat.type === 'mode') this.#mode = beat;
    if (beat.type === 'question') this.#questions.push(beat);
    if (beat.type === 'message' || beat.type === 'reply') this.#questions = [];
    if (beat.type === 'conclusion') {
      for (const request of beat.conclusion.requests) this.#scene.finished.add(taskOf(request, LEADS.begun).id);
    }
  }

  items(): Item[] {
    const { conclusion, brokenBy } = this.#scene.dialogue;
    const closing = conclusion && closingQuestion(conclusion.text);
    const questions = closing ? [{ text: closing, source: conclusion.source }] : this.#questions;
    const { mode, source } = this.#mode ?? {};
    return [
      ...this.#requests().map((task) => (conclusion ? { ...task, done: true } : task)),
      ...questions.map(({ text, source }) =>
        makeItem('state', `Waiting for the user to answer: ${brief(text, 400)}`, { source }),
      ),
      ...(brokenBy ? [makeItem('state', BREAKS[brokenBy.cause], { source: brokenBy.source })] : []),
      ...(mode ? [makeItem('state', modeText(mode), { source })] : []),
    ];
  }

  #requests(): Item[] {
    const { requests, reply, begun, brokenBy } = this.#scene.dialogue;
    const lastWords = begun && reply ? sentencesOf(spoken(reply.text)).slice(-2).join(' ').replace(/:$/, '') : '';
    return requests.map((request, index) => {
      const isLast = index === requests.length - 1;
      const lead = brokenBy?.cause === 'interrupt' ? LEADS.interrupted : begun || !isLast ? LEADS.begun : LEADS.new;
      const task = taskOf(request, lead, isLast && lastWords ? ` - the last step was ${quoted(lastWords, 300)}` : '');
      return { ...task, active: isLast && lead === LEADS.begun };
    });
  }
}

function taskOf({ text, source }: Message, lead: string, context = ''): Item {
  return makeItem('task', `${lead} ${quoted(text.slice(0, 4 * REQUEST_LENGTH), REQUEST_LENGTH)}${context}`, {
    key: `request ${text}`,
    source,
  });
}

function modeText(mode: string): string {
  return mode === 'plan'
    ? 'Plan mode is on: change nothing until the user approves a plan.'
    : `Permission mode: ${mode}.`;
}
