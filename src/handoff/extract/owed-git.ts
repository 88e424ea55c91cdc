import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import type { Extractor, Scene } from './extractor.ts';
import { LONGEST_TYPED, type Message } from './message.ts';
import { quoted } from './quoting.ts';
import { actionOf, invocationsOf } from './shell.ts';

/** The user may do it themselves without saying so. */
const MESSAGES_UNTIL_FORGOTTEN = 4;
const ASKS = String.raw`(?:^|[,;] |\b(?:and|then|please|can you|could you|let['’]?s|now|just|to) )`;
const OBJECT = String.raw`(?=[.!?,]|$| (?:it|this|that|these|them|the|your|all|everything|and|to|when|once|after|with|up)\b)`;
const DECLINED = /\b(?:not|never|no|don['’]?t|without|before|I['’]ll|I will|if|when I|how|why)\b/i;

const DUTIES = [
  { task: 'Commit the work', asked: new RegExp(`${ASKS}commit${OBJECT}`, 'i'), done: /^git commit/ },
  { task: 'Push the branch', asked: new RegExp(`${ASKS}push${OBJECT}`, 'i'), done: /^git push|^gh pr create/ },
  {
    task: 'Open the pull request',
    asked: new RegExp(
      `${ASKS}(?:open|create|raise|make|submit) (?:a|the) (?:draft )?(?:PR|pull request|merge request)\\b`,
      'i',
    ),
    done: /^gh pr create|^glab mr create|create_(?:pull|merge)_request/,
  },
];
type Duty = (typeof DUTIES)[number];

/** A commit, a push or a pull request that the user asked for and no command has made. */
export class OwedGit implements Extractor {
  readonly #scene: Scene;
  readonly #owed = new Map<Duty, { item: Item; messagesLeft: number }>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  take(beat: Beat): void {
    if (beat.type === 'message') this.#hear(beat.message);
    if (this.#owed.size === 0) return;
    if (beat.type === 'service-call' && !beat.failed) this.#settle([beat.name]);
    if (beat.type === 'command' && beat.outcome !== 'failed') this.#settle(invocationsOf(beat.command).map(actionOf));
  }

  inherit(item: Item): void {
    const duty = DUTIES.find(({ task }) => item.kind === 'task' && isOwedGit(item.text) && item.text.startsWith(task));
    if (duty) this.#owed.set(duty, { item, messagesLeft: MESSAGES_UNTIL_FORGOTTEN });
  }

  items(): Item[] {
    const { conclusion, requests } = this.#scene.dialogue;
    // A request that is all about git, and still being worked on, is a task already.
    const isListed = ({ source }: Item): boolean =>
      !conclusion && requests.some((request) => request.source === source && request.sentences.length === 1);
    return DUTIES.flatMap((duty) => this.#owed.get(duty)?.item ?? []).filter((item) => !isListed(item));
  }

  #hear({ words, sentences, source }: Message): void {
    for (const [duty, owed] of this.#owed) if (--owed.messagesLeft === 0) this.#owed.delete(duty);
    if (words.length > LONGEST_TYPED) return;
    for (const duty of DUTIES) {
      const sentence = sentences.findLast((candidate) =>
        duty.asked.test(candidate.replace(/^(?:don['’]?t|do not) /i, '')),
      );
      if (!sentence) continue;
      const item = makeItem('task', `${duty.task} - the user said ${quoted(sentence, 120)}`, { source });
      if (DECLINED.test(sentence.replace(/\b(?:don['’]?t|do not) forget\b/i, ''))) this.#release(duty);
      else this.#owed.set(duty, { item, messagesLeft: MESSAGES_UNTIL_FORGOTTEN });
    }
  }

  #settle(actions: string[]): void {
    for (const duty of DUTIES) if (actions.some((action) => duty.done.test(action))) this.#release(duty);
  }

  #release(duty: Duty): void {
    const owed = this.#owed.get(duty);
    if (owed) this.#scene.finished.add(owed.item.id);
    this.#owed.delete(duty);
  }
}

export function isOwedGit(task: string): boolean {
  return DUTIES.some((duty) => task.startsWith(`${duty.task} - the user said `));
}
