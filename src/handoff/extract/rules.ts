import { safeText } from '../../text/redact.ts';
import { isQuestion, sentencesOf } from '../../text/sentences.ts';
import { coverage, normalised, topicWords } from '../../text/similarity.ts';
import { makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import type { Beat } from './dialogue.ts';
import type { Extractor } from './extractor.ts';
import { LONGEST_TYPED, type Message } from './message.ts';

const MOST_RULES = 80;
const MOST_PER_MESSAGE = 8;
const LONGEST_RULE = 400;
/** A message up to this length that holds a correction is kept whole, since the rest says what is corrected. */
const LONGEST_CORRECTION = 320;

const LEAD_IN =
  /^(?:(?:please|and|but|also|ok|okay|so|just|oh|btw|note|important|rule|remember(?: that)?|one more thing)\b[\s,:!-]*)+/i;
/** Rules even in the middle of a pasted document. */
const FIRM_OPENING = /^(?:never(?! mind)|always|do not|don['’]?t|under no circumstances|from now on)\b/i;
const OPENING =
  /^(?:avoid|no (?:need|more|new)|make sure|ensure|keep(?! going)|stick (?:to|with)|prefer|use|only|stop \w+ing|leave .*(?:alone|as))\b/i;
const WITHIN =
  /\b(?:must|(?<!there )(?:should|can) (?:never|always)|from now on|going forward|(?:I|we)(?:['’]d| would)? (?:prefer|rather)|(?:I|we) (?:don['’]?t|do not) want|we (?:always|never|only)|let['’]?s (?:keep|avoid|not|use|stick)|off[- ]limits)\b|(?:[,;:–—-]|\b(?:and|but|please)) (?:never|always|do not|don['’]?t|use|keep|avoid)\b|不要|不可|不得|必[須须]|禁止|[請请]勿|[務务]必|一律|しないで/i;
const NO_RULE =
  /\b(?:don['’]?t|do not) (?:know|think|see|understand|forget|remember|worry|mind)\b|\bmust (?:be a|have been)\b|\bTODO\b/i;
const CORRECTION =
  /^(?:no(?:pe)?[,.!]|no (?:I|we|that|it)\b|actually|wait\b|instead(?! of)|not (?:that|like|what)|that['’]?s (?:not|wrong)|never ?mind|scratch that|on second thought|change of plan|forget (?:that|about|what))|\bI (?:actually )?meant\b|^.{0,100}\binstead[.!]*$|\b(?:after all|changed my mind)\b/i;
const NEGATIVE = /\b(?:never|not|no|don['’]?t|avoid|stop|without|alone)\b|不|禁止|勿/i;
const PERMISSION =
  /\b(?:you (?:can|may)|(?:it['’]?s|is|are) (?:ok|okay|fine|allowed)|feel free|go ahead and|no longer|any ?more)\b/i;
const POINTS_BACK = /\b(?:scratch|forget|ignore|undo|never ?mind) that\b|^never ?mind[.!]*$/i;

interface Rule {
  item: Item;
  words: string;
  topic: Set<string>;
  isNegative: boolean;
  /** The number of the message that it came in. */
  turn: number;
}

/** The user's rules, corrections, refusals and answers, less those that they have since taken back. */
export class Rules implements Extractor {
  #rules: Rule[] = [];
  #turn = 0;

  take(beat: Beat): void {
    if (beat.type === 'message' && beat.message.channel !== 'focus') this.#hear(beat.message);
    if (beat.type === 'withdrawn') {
      this.#rules = this.#rules.filter(
        ({ item, turn }) => turn < this.#turn || !safeText(beat.text).includes(item.text),
      );
    }
  }

  inherit(item: Item): void {
    if (item.topic === 'rule' && !item.pinned) this.#add(item);
  }

  items(): Item[] {
    return this.#rules.map(({ item }) => item);
  }

  texts(): Set<string> {
    return new Set(this.#rules.map(({ item }) => item.text));
  }

  #hear(message: Message): void {
    const { channel, text, words, sentences, source, isAnswer } = message;
    this.#turn++;
    const isTyped = words.length <= LONGEST_TYPED;
    const statements = sentences.filter(
      (sentence) => !isQuestion(sentence) && sentence.length <= LONGEST_RULE && !sentence.endsWith(':'),
    );
    const corrections = isTyped && this.#turn > 1 ? statements.filter((sentence) => CORRECTION.test(sentence)) : [];
    const stated = statements.filter(
      (sentence) => corrections.includes(sentence) || ((isTyped || isFirm(sentence)) && isRule(sentence)),
    );
    const permissions = isTyped ? statements.filter((sentence) => PERMISSION.test(sentence)) : [];
    const lifted = [...stated, ...permissions].filter((sentence) => this.#overrule(sentence, corrections.length > 0));

    const isWhole = channel === 'refusal' || isAnswer || (corrections.length > 0 && words.length <= LONGEST_CORRECTION);
    const kept = isWhole ? [text] : [...new Set([...stated, ...lifted])].slice(0, MOST_PER_MESSAGE);
    for (const rule of kept) this.#add(makeItem('rule', rule, { source }));
  }

  /** Removes the earlier rules that this sentence goes back on. True if there were any. */
  #overrule(sentence: string, isCorrection: boolean): boolean {
    const words = topicWords(sentence);
    const forbids = NEGATIVE.test(sentence);
    const replaces = isCorrection || /\binstead\b/i.test(sentence);
    const isOverruled = ({ item, topic, turn, isNegative }: Rule): boolean => {
      if (turn === this.#turn) return false;
      const shared = coverage(topic, words);
      if (isNegative !== forbids && shared >= 0.75) return true;
      if (!replaces) return false;
      const isLast = turn === this.#turn - 1;
      return shared >= 0.6 || (isLast && (POINTS_BACK.test(sentence) || (isChoice(item.text) && isChoice(sentence))));
    };
    const count = this.#rules.length;
    this.#rules = this.#rules.filter((rule) => !isOverruled(rule));
    return this.#rules.length < count;
  }

  /** Only the same words merge. "Never edit a.ts" is close to "never edit b.ts", and is another rule. */
  #add(item: Item): void {
    const words = normalised(item.text);
    this.#rules = this.#rules.filter((old) => old.words !== words);
    this.#rules.push({
      item,
      words,
      topic: topicWords(item.text),
      turn: this.#turn,
      isNegative: NEGATIVE.test(item.text),
    });
    if (this.#rules.length <= MOST_RULES) return;
    // A correction is of its moment; "never" and "always" are for good.
    const passing = this.#rules.findIndex((rule) => !isFirm(rule.item.text));
    this.#rules.splice(passing === MOST_RULES ? 0 : Math.max(0, passing), 1);
  }
}

export function holdsCorrection(text: string): boolean {
  return sentencesOf(text).some((sentence) => CORRECTION.test(sentence));
}

function isFirm(sentence: string): boolean {
  return FIRM_OPENING.test(sentence.replace(LEAD_IN, ''));
}

export function isRule(sentence: string): boolean {
  if (NO_RULE.test(sentence)) return false;
  const isTerse = sentence.length <= LONGEST_RULE / 2;
  return isFirm(sentence) || OPENING.test(sentence.replace(LEAD_IN, '')) || (isTerse && WITHIN.test(sentence));
}

/** Picks one thing from several, as "use tabs" does. */
function isChoice(sentence: string): boolean {
  return /\b(?:use|go with|prefer|switch to)\b/i.test(sentence) && !isFirm(sentence);
}
