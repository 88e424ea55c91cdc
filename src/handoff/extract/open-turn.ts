import type { EventOf } from '../../session/events.ts';
import { isQuestion, sentencesOf } from '../../text/sentences.ts';
import { idOf, makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import type { Extractor, Scene } from './extractor.ts';
import type { Message } from './message.ts';
import { closingQuestion } from './questions.ts';
import { brief, quoted, spoken } from './quoting.ts';
import { isRule } from './rules.ts';

const REQUEST_LENGTH = 160;
const LEADS = {
  new: 'Act on',
  begun: 'Finish',
  question: 'Answer',
  assent: 'Do what the user agreed to:',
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
      for (const request of beat.conclusion.requests) this.#scene.finished.add(idOf('task', keyOf(request)));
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
        makeItem('state', `Waiting for the user to answer: ${brief(text, 600)}`, { source }),
      ),
      ...(brokenBy ? [makeItem('state', BREAKS[brokenBy.cause], { source: brokenBy.source })] : []),
      ...(mode ? [makeItem('state', modeText(mode), { source })] : []),
    ];
  }

  #requests(): Item[] {
    const { requests, reply, begun, brokenBy } = this.#scene.dialogue;
    const lastWords = reply ? sentencesOf(spoken(reply.text)).slice(-2).join(' ').replace(/:$/, '') : '';
    return requests.flatMap((request, index) => {
      const isFresh = !begun && index === requests.length - 1;
      // Once the agent has gone on, a refusal or a rule has steered the work and is no work of its own.
      if (index > 0 && !isFresh && (request.channel === 'refusal' || request.sentences.every(isRule))) return [];
      const lead = brokenBy?.cause === 'interrupt' ? LEADS.interrupted : leadOf(request, isFresh);
      const subject = (lead === LEADS.assent && request.asked) || request.text.slice(0, 4 * REQUEST_LENGTH);
      const context = index === 0 && lastWords ? ` - the agent had got to ${quoted(lastWords, 300)}` : '';
      const text = `${lead} ${quoted(subject, REQUEST_LENGTH + (request.asked?.length ?? 0))}${context}`;
      const task = makeItem('task', text, { key: keyOf(request), source: request.source });
      return { ...task, active: index === 0 && !isFresh && lead !== LEADS.interrupted };
    });
  }
}

function leadOf({ isAssent, asked, words }: Message, isFresh: boolean): string {
  if (asked && (isAssent || words.length <= 'A.'.length)) return LEADS.assent;
  if (isQuestion(words) && !/\b(?:can|could|would|will) (?:you|we)\b/i.test(words)) return LEADS.question;
  return isFresh ? LEADS.new : LEADS.begun;
}

function keyOf({ text }: Message): string {
  return `request ${text}`;
}

function modeText(mode: string): string {
  return mode === 'plan'
    ? 'Plan mode is on: change nothing until the user approves a plan.'
    : `Permission mode: ${mode}.`;
}
