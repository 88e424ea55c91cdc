import type { EventOf } from '../../session/events.ts';
import { isQuestion, sentencesOf } from '../../text/sentences.ts';
import { coverage, topicWords } from '../../text/similarity.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import { type Extractor, keepLast } from './extractor.ts';
import { spoken } from './quoting.ts';

const MOST_DECISIONS = 12;
const REPLIES_KEPT = 40;
const SHORTEST = 30;
const LONGEST = 400;
/** A later sentence with this share of an earlier one's words is the newer word on the same matter. */
const RESTATED = 0.6;

const CUE =
  /\b(?:(?:I|we)(?:['’]ve| have)? (?:chose|chosen|decided|went with|opted|picked|settled on|ruled out|reverted|gave up|abandoned)|(?:go|going|stick|sticking) with|decision:|instead of|rather than|root cause|the (?:real |actual |simplest |right )?(?:problem|issue|bug|cause|reason|fix)(?: is| was|:)|(?:won['’]t|didn['’]t|doesn['’]t|does not|did not) (?:work|help)|dead end|deliberately|on purpose|turn(?:s|ed) out|because)\b/i;
/** Announces, offers or wonders, and so decides nothing. */
const UNDECIDED =
  /^(?:now,? |next,? )?(?:let me|let['’]s|if|maybe|I(?:['’]m|['’]ll| am| will| need to) (?:going to )?(?:check|look|read|run|inspect|verify|see))|\b(?:could|might|would you)\b/i;
/** A bare "because" explains anything; in a decision the agent is the one who acts. */
const OWN_ACT = /\b(?:I|we)\b|^(?:us|keep|switch|mov|dropp?|kept|left|chos)(?:e|ed|ing)?\b/i;

/** Decisions, causes found and paths ruled out, as the agent stated them. */
export class Decisions implements Extractor {
  readonly #inherited: Item[] = [];
  readonly #replies: EventOf<'reply'>[] = [];
  readonly #found = new WeakMap<EventOf<'reply'>, Item[]>();

  take(beat: Beat): void {
    if (beat.type !== 'reply' || !CUE.test(beat.text)) return;
    this.#replies.push(beat);
    keepLast(this.#replies, REPLIES_KEPT);
  }

  inherit(item: Item): void {
    if (item.topic === 'decision' && item.origin === 'extracted') this.#inherited.push(item);
    keepLast(this.#inherited, MOST_DECISIONS);
  }

  items(): Item[] {
    const newestFirst = [...this.#inherited, ...this.#replies.flatMap((reply) => this.#decisionsIn(reply))].reverse();
    const kept: { item: Item; words: Set<string> }[] = [];
    for (const item of newestFirst) {
      if (kept.length === MOST_DECISIONS) break;
      const words = topicWords(item.text);
      if (!kept.some((later) => coverage(words, later.words) >= RESTATED)) kept.push({ item, words });
    }
    return kept.map(({ item }) => item).reverse();
  }

  #decisionsIn(reply: EventOf<'reply'>): Item[] {
    const items =
      this.#found.get(reply) ??
      sentencesOf(spoken(reply.text))
        .filter(isDecision)
        .slice(-3)
        .map((text) => makeItem('decision', text, { source: reply.source }));
    this.#found.set(reply, items);
    return items;
  }
}

function isDecision(sentence: string): boolean {
  if (sentence.length < SHORTEST || sentence.length > LONGEST) return false;
  if (isQuestion(sentence) || sentence.endsWith(':') || UNDECIDED.test(sentence)) return false;
  return CUE.test(sentence.replace(/\bbecause\b/i, '')) || (CUE.test(sentence) && OWN_ACT.test(sentence));
}
