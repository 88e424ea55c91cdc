import type { EventOf } from '../../session/events.ts';
import { isQuestion, sentencesOf } from '../../text/sentences.ts';
import { coverage, topicWords } from '../../text/similarity.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import type { Extractor } from './extractor.ts';
import { spoken } from './quoting.ts';

const MOST_DECISIONS = 16;
/** A cause is mostly mended within the hour, so only the last few are worth their room. */
const MOST_CAUSES = 3;
const REPLIES_SEARCHED = 100;
const SHORTEST = 30;
const LONGEST = 400;
/** A later sentence with this share of an earlier one's words is the newer word on the same matter. */
const RESTATED = 0.6;

const CHOICE =
  /\b(?:(?:I|we)(?:['’]ve| have)? (?:chose|chosen|decided|went with|opted|picked|settled on|rejected|reverted|gave up|abandoned)|ruled out|(?:go|going|stick|sticking) with|decision:|(?:won['’]t|didn['’]t|did not) (?:work|help)|dead end|I (?:deliberately|intentionally))/i;
const ACT =
  /\b(?:I|we)(?:['’](?:m|ll|ve|re)| am| will| have| should)? (?:just |also |now )?(?:us|keep|kept|skipp?|switch|chang|mov|leav|left|stor|mak|made|dropp?|avoid|replac|put|add)(?:e|ed|ing)?\b|^(?:(?:us|switch|skipp|dropp|stor|mov)(?:ed|ing)|keeping|kept|left) /i;
const REASON = /\b(?:because|instead of|rather than|since)\b/i;
/** Says what the cause is, and not only that there is one. */
const CAUSE =
  /\b(?:(?:root cause|the (?:real |actual |simplest |right )?(?:problem|issue|bug|cause|fix))(?::| (?:is|was)(?::| that| to| in))|turn(?:s|ed) out) .{25}/i;
/** Announces, offers or wonders, and so decides nothing. */
const UNDECIDED =
  /^(?:now,? |next,? )?(?:let me|let['’]s|if|maybe|option)\b|\b(?:could|might|would you|probably|likely)\b/i;
/** One quick pass that spares most replies the rules above. */
const HINT =
  /because|instead of|rather than|since|cause|(?:problem|issue|bug|fix)(?::| is| was)|ed out|s out|g with|[ok] with|t with|chose|deci[ds]|opted|picked|settled|rejected|reverted|gave up|abandoned|t (?:work|help)|dead end|I (?:delib|intent)/i;

interface Finding {
  item: Item;
  isCause: boolean;
  words: Set<string>;
}

/** Decisions with their reasons, paths ruled out and causes found, as the agent stated them. */
export class Decisions implements Extractor {
  /** Oldest first. */
  #settled: Finding[] = [];
  /** Searched only when a handoff is asked for: in a long transcript most are crowded out before that. */
  #unread: EventOf<'reply'>[] = [];

  take(beat: Beat): void {
    if (beat.type === 'reply') this.#unread.push(beat);
  }

  inherit(item: Item): void {
    if (item.topic === 'decision' && item.origin === 'extracted') this.#settled.push(findingOf(item));
  }

  items(): Item[] {
    const telling: EventOf<'reply'>[] = [];
    for (const reply of this.#unread.toReversed()) {
      if (telling.length < REPLIES_SEARCHED && HINT.test(reply.text)) telling.unshift(reply);
    }
    for (const finding of telling.flatMap(findingsIn)) {
      const standing = this.#settled.filter(({ words }) => coverage(words, finding.words) < RESTATED);
      const peers = standing.filter(({ isCause }) => isCause === finding.isCause);
      const oldest = peers.length >= (finding.isCause ? MOST_CAUSES : MOST_DECISIONS) ? peers[0] : undefined;
      this.#settled = [...standing.filter((old) => old !== oldest), finding];
    }
    this.#unread = [];
    return this.#settled.map(({ item }) => item);
  }
}

function findingsIn({ text, source }: EventOf<'reply'>): Finding[] {
  return sentencesOf(spoken(text))
    .filter((sentence) => isStatement(sentence) && (isDecision(sentence) || CAUSE.test(sentence)))
    .map((sentence) => findingOf(makeItem('decision', sentence, { source })));
}

function findingOf(item: Item): Finding {
  return { item, isCause: !isDecision(item.text), words: topicWords(item.text) };
}

function isStatement(sentence: string): boolean {
  if (sentence.length < SHORTEST || sentence.length > LONGEST) return false;
  return !isQuestion(sentence) && !sentence.endsWith(':') && !UNDECIDED.test(sentence);
}

/** "Because" explains anything; in a decision, it explains what the agent does. */
function isDecision(sentence: string): boolean {
  const reason = sentence.search(REASON);
  return CHOICE.test(sentence) || (reason >= 0 && ACT.test(reason === 0 ? sentence : sentence.slice(0, reason)));
}
