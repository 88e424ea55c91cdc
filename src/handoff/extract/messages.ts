import type { SourcePointer } from '../../session/events.ts';
import { safeText } from '../../text/redact.ts';
import { type Likeness, likenessOf, nearlySame } from '../../text/similarity.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import { type Extractor, type Scene, setNewest } from './extractor.ts';
import type { Message } from './message.ts';
import { brief, withoutBlankLines } from './quoting.ts';
import type { Rules } from './rules.ts';

const MOST_MESSAGES = 300;
/** How far back a near-duplicate is looked for. */
const MERGE_REACH = 30;
const OLDER_LENGTH = 240;

interface Said {
  text: string;
  words: string;
  isInstruction: boolean;
  source?: SourcePointer;
  /** Worked out when first needed. */
  item?: Item;
  likeness?: Likeness;
}

/** The goal, the latest instruction, and the user's other messages. */
export class Messages implements Extractor {
  readonly #scene: Scene;
  readonly #rules: Rules;
  /** By their texts, oldest first. */
  readonly #said = new Map<string, Said>();
  #opening?: Said;
  /** Set with /goal. */
  #declared?: Said;
  #goalIsOpen = true;

  constructor(scene: Scene, rules: Rules) {
    this.#scene = scene;
    this.#rules = rules;
  }

  /** After the user's own /clear, their next request is the goal. It may be on record before the handoff is. */
  expectNewGoal(request: Message | undefined): void {
    const said = request && this.#said.get(request.text);
    if (said) this.#setGoal(said);
    else this.#goalIsOpen = true;
  }

  take(beat: Beat): void {
    if (beat.type === 'message') this.#hear(beat.message);
    if (beat.type === 'goal-ended') this.#declared = undefined;
    if (beat.type === 'withdrawn') this.#said.delete(withoutBlankLines(safeText(beat.text)));
  }

  inherit({ topic, text, source }: Item): void {
    if (topic !== 'goal' && topic !== 'latest' && topic !== 'message') return;
    // A handoff that is added to a conversation of its own does not take over that conversation's header.
    const leads = topic === 'goal' ? this.#goalIsOpen : topic === 'latest' && this.#opening?.source === source;
    const said = { text, words: text, isInstruction: leads, source };
    this.#add(said);
    if (topic === 'goal' && leads) this.#setGoal(said);
  }

  items(): Item[] {
    const goal = this.#declared ?? this.#opening;
    const kept = [...this.#said.values()];
    const latest = kept.findLast(({ isInstruction }) => isInstruction);
    const elsewhere = new Set([goal?.text, latest?.text, ...this.#rules.texts()]);
    const all = this.#opening && !this.#said.has(this.#opening.text) ? [this.#opening, ...kept] : kept;
    const others = all.filter(({ text, words }) => words !== '' && !elsewhere.has(text)).map(itemOf);
    const older = others.length - Math.max(0, this.#scene.options.maxUserMessages - 1);
    return [
      ...(goal ? [{ ...itemOf(goal), kind: 'goal', topic: 'goal' } as const] : []),
      ...(latest && latest.text !== goal?.text ? [{ ...itemOf(latest), kind: 'goal', topic: 'latest' } as const] : []),
      ...others.map((item, index) => (index < older ? shortened(item) : item)),
    ];
  }

  #hear({ channel, text, words, source, isPreamble, isAssent }: Message): void {
    const isInstruction = channel !== 'answer' && channel !== 'refusal' && channel !== 'focus';
    const said = { text, words, isInstruction, source };
    this.#add(said);
    if (isInstruction && this.#goalIsOpen && !(this.#opening && isAssent)) {
      this.#setGoal(said);
      this.#goalIsOpen = isPreamble || isAssent;
    }
    if (channel === 'goal') this.#declared = said;
  }

  #setGoal(said: Said): void {
    this.#opening = said;
    this.#declared = undefined;
    this.#goalIsOpen = false;
  }

  /** Takes the place of a near-duplicate. The goal is held apart, and stays as it was first put. */
  #add(said: Said): void {
    const recent = this.#scene.isDistant ? [] : [...this.#said.values()].slice(-MERGE_REACH);
    const twin = recent.findLast((old) =>
      nearlySame(likeness(old), likeness(said), this.#scene.options.dedupThreshold),
    );
    if (twin) this.#said.delete(twin.text);
    setNewest(this.#said, said.text, said, MOST_MESSAGES);
  }
}

function itemOf(said: Said): Item {
  said.item ??= makeItem('message', said.text, { source: said.source });
  return said.item;
}

function likeness(said: Said): Likeness {
  said.likeness ??= likenessOf(said.text);
  return said.likeness;
}

function shortened(item: Item): Item {
  const { text } = item;
  return text.length > OLDER_LENGTH ? { ...item, text: brief(text.slice(0, 4 * OLDER_LENGTH), OLDER_LENGTH) } : item;
}
