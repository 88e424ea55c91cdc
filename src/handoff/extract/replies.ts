import type { SourcePointer } from '../../session/events.ts';
import { shorten, shortenMiddle } from '../../text/shorten.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import { type Extractor, keepLast, type Scene } from './extractor.ts';
import { spoken, withoutBlankLines } from './quoting.ts';

const MOST_REPLIES = 10;
/** How many times longer than the others the last reply may be. */
const LAST_REPLY_FACTOR = 3;
/** An interim reply this short only announces the tool call that follows it. */
const LONGEST_PATTER = 160;

/** And one this short, such as "Done.", means nothing once it is not the last. */
const LONGEST_NOD = 8;

interface Reply {
  text: string;
  source?: SourcePointer;
}

/** Where things stand, in the agent's recent words. */
export class Replies implements Extractor {
  readonly #scene: Scene;
  readonly #replies: Reply[] = [];
  /** Whether the newest reply is kept only for being the newest. */
  #lastIsPatter = false;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  take(beat: Beat): void {
    if (beat.type === 'conclusion') this.#lastIsPatter = false;
    if (beat.type !== 'reply') return;
    if (this.#lastIsPatter) this.#replies.pop();
    const twin = this.#replies.findIndex(({ text }) => text === beat.text);
    if (twin >= 0) this.#replies.splice(twin, 1);
    this.#replies.push(beat);
    this.#lastIsPatter =
      beat.text.length <= LONGEST_PATTER || /^[^\n]*:$/.test(beat.text.split('</thinking>').at(-1)?.trim() ?? '');
    keepLast(this.#replies, MOST_REPLIES);
  }

  inherit({ topic, text, source }: Item): void {
    if (topic !== 'reply') return;
    this.#replies.push({ text, source });
    this.#lastIsPatter = false;
  }

  items(): Item[] {
    const length = this.#scene.options.maxAssistantChars;
    if (length === 0) return [];
    const replies = this.#replies.slice(-MOST_REPLIES).map(({ text, source }) => ({
      text: withoutBlankLines(spoken(text).replaceAll('**', '')),
      source,
    }));
    return replies
      .filter(({ text }, index) => replies.findLastIndex((reply) => reply.text === text) === index)
      .filter(({ text }, index, all) => text.length > LONGEST_NOD || index === all.length - 1)
      .map(({ text, source }, index, all) => {
        const kept = index === all.length - 1 ? shortenMiddle(text, length * LAST_REPLY_FACTOR) : shorten(text, length);
        return makeItem('reply', kept, { key: text, source });
      });
  }
}
