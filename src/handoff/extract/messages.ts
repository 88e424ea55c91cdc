import type { SourcePointer } from '../../session/events.ts';
import { safeText } from '../../text/redact.ts';
import { type Likeness, likenessOf, nearlySame } from '../../text/similarity.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import { type Extractor, keepLast, type Scene } from './extractor.ts';
import type { Message } from './message.ts';
import { brief } from './quoting.ts';
import type { Rules } from './rules.ts';

const MOST_MESSAGES = 300;
/** How far back a near-duplicate is looked for. */
const MERGE_REACH = 50;
const OLDER_LENGTH = 240;

interface Said {
  item: Item;
  words: string;
  likeness: Likeness;
  isInstruction: boolean;
}

/** The goal, the latest instruction, and the user's other messages. */
export class Messages implements Extractor {
  readonly #scene: Scene;
  readonly #rules: Rules;
  #said: Said[] = [];
  #opening?: Said;
  /** Set with /goal. */
  #declared?: Said;
  #goalIsOpen = true;

  constructor(scene: Scene, rules: Rules) {
    this.#scene = scene;
    this.#rules = rules;
  }

  /** After the user's own /clear, their next request is the goal. */
  expectNewGoal(): void {
    this.#goalIsOpen = true;
  }

  take(beat: Beat): void {
    if (beat.type === 'message') this.#hear(beat.message);
    if (beat.type === 'goal-ended') this.#declared = undefined;
    if (beat.type === 'withdrawn') this.#said = this.#said.filter(({ words }) => words !== safeText(beat.text));
  }

  inherit({ topic, text, source }: Item): void {
    if (topic !== 'goal' && topic !== 'latest' && topic !== 'message') return;
    // A handoff that is added to a conversation of its own does not take over that conversation's header.
    const leads = topic === 'goal' ? this.#goalIsOpen : topic === 'latest' && this.#opening?.item.source === source;
    const said = saidOf(text, text, leads, source);
    this.#add(said);
    if (topic === 'goal' && leads) this.#setGoal(said);
  }

  items(): Item[] {
    const goal = this.#declared ?? this.#opening;
    const opening = this.#opening && !this.#said.includes(this.#opening) ? [this.#opening] : [];
    const latest = this.#said.findLast(({ isInstruction }) => isInstruction);
    const inSectionB = this.#rules.texts();
    const others = [...opening, ...this.#said].filter(
      (said) => said !== goal && said !== latest && said.words !== '' && !inSectionB.has(said.item.text),
    );
    const older = others.length - Math.max(0, this.#scene.options.maxUserMessages - 1);
    return [
      ...(goal ? [{ ...goal.item, kind: 'goal', topic: 'goal' } as const] : []),
      ...(latest && latest !== goal ? [{ ...latest.item, kind: 'goal', topic: 'latest' } as const] : []),
      ...others.map(({ item }, index) =>
        index < older && item.text.length > OLDER_LENGTH
          ? { ...item, text: brief(item.text.slice(0, 4 * OLDER_LENGTH), OLDER_LENGTH) }
          : item,
      ),
    ];
  }

  #hear({ channel, text, words, source, isPreamble, isAssent }: Message): void {
    const isInstruction = channel !== 'answer' && channel !== 'refusal' && channel !== 'focus';
    const said = saidOf(text, words, isInstruction, source);
    this.#add(said);
    if (isInstruction && this.#goalIsOpen && !(this.#opening && isAssent)) {
      this.#setGoal(said);
      this.#goalIsOpen = isPreamble;
    }
    if (channel === 'goal') this.#declared = said;
  }

  #setGoal(said: Said): void {
    this.#opening = said;
    this.#declared = undefined;
    this.#goalIsOpen = false;
  }

  /** Takes the place of a near-duplicate, unless that is the goal in other words: the goal stays as it was put. */
  #add(said: Said): void {
    const { dedupThreshold } = this.#scene.options;
    const twin = this.#said.findLast(
      (old, index) =>
        old.item.id === said.item.id ||
        (old !== this.#opening &&
          index >= this.#said.length - MERGE_REACH &&
          nearlySame(old.likeness, said.likeness, dedupThreshold)),
    );
    if (twin) this.#said.splice(this.#said.indexOf(twin), 1);
    if (this.#opening?.item.id === said.item.id) this.#opening = said;
    if (twin && twin === this.#declared) this.#declared = said;
    this.#said.push(said);
    keepLast(this.#said, MOST_MESSAGES);
  }
}

function saidOf(text: string, words: string, isInstruction: boolean, source?: SourcePointer): Said {
  return { item: makeItem('message', text, { source }), words, likeness: likenessOf(text), isInstruction };
}
