import { chinese } from './chinese.ts';
import { english } from './english.ts';
import { french } from './french.ts';
import { german } from './german.ts';
import { japanese } from './japanese.ts';
import { korean } from './korean.ts';
import type { Cue, Language } from './language.ts';
import { portuguese } from './portuguese.ts';
import { russian } from './russian.ts';
import { spanish } from './spanish.ts';

/** Japanese comes before Chinese, whose characters it also uses. */
export const LANGUAGES = [japanese, korean, chinese, russian, english, spanish, portuguese, french, german];
const IN_LATIN_LETTERS = LANGUAGES.filter(({ script }) => !script);

/** Spelt out, because a pattern with `\p{L}` takes a millisecond to compile and there are over a hundred. */
const LETTER = 'a-z0-9_ß-ÿœа-яё';
const GAP = '[\\s,.!:;，。！、：；~…-]';
const CLAUSE_END = /[,;:–—] | - |[，；：、]/g;
const MOST_CLAUSES = 5;
const LONGEST_NOD = 80;
const EMOJI = /[\u2600-\u27bf\ud800-\udfff]|\ufe0f/g;
const MARKER = /(?<![a-z\d])[a-d1-9](?![a-z\d'])/g;

const patterns = new Map<Language, Map<string, RegExp>>(LANGUAGES.map((language) => [language, new Map()]));

function compiled(language: Language, name: string, source: () => string): RegExp {
  const known = patterns.get(language);
  // eslint-disable-next-line local/no-rescanned-opening -- joins the languages' patterns, each of which is checked
  const pattern = known?.get(name) ?? new RegExp(source());
  known?.set(name, pattern);
  return pattern;
}

function onWholeWords({ joinsWords }: Language, source: string): string {
  return joinsWords ? `(?:${source})` : `(?<![${LETTER}])(?:${source})(?![${LETTER}])`;
}

function patternOf(language: Language, cue: Cue): RegExp {
  return compiled(language, cue, () => {
    const sources = language.cues[cue].map(({ source }) => source).join('|');
    return onWholeWords(language, sources.replaceAll('\\w', `[${LETTER}]`));
  });
}

/** With those that remain once a lead-in is taken off. */
function withoutLeadIns(clauses: readonly string[], language: Language): string[] {
  const leadIn = compiled(language, 'leadIn', () => `^${onWholeWords(language, language.leadIn.source)}${GAP}*`);
  const all = [...clauses];
  // The list grows as it is walked, since one lead-in may follow another.
  for (const clause of all)
    if (all.length < 2 * MOST_CLAUSES && leadIn.test(clause)) all.push(clause.replace(leadIn, ''));
  return all;
}

/** A sentence is asked about several cues in a row. Taking it apart once saves a second in 2 MB of prose. */
let last: { sentence: string; own: Language[]; clauses: Map<Language, string[]> } | undefined;

/** How many characters follow the cue. A clause runs from its start to the end of the sentence. */
function lengthAfter(sentence: string, cue: Cue, orEnglish = false): number | undefined {
  if (last?.sentence !== sentence) {
    const text = lowered(sentence);
    const starts = Array.from(text.matchAll(CLAUSE_END), ({ index, 0: gap }) => index + gap.length);
    const clauses = [0, ...starts.slice(0, MOST_CLAUSES)].map((start) => text.slice(start));
    const own = languagesOf(text);
    last = { sentence, own, clauses: new Map([...own, english].map((each) => [each, withoutLeadIns(clauses, each)])) };
  }
  for (const language of orEnglish ? last.clauses.keys() : last.own) {
    for (const clause of last.clauses.get(language) ?? []) {
      const match = patternOf(language, cue).exec(clause);
      if (match) return clause.length - match.index - match[0].length;
    }
  }
  return undefined;
}

/** As long as the text itself, so that a position in one is a position in the other. */
function lowered(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase().replaceAll('’', "'");
}

function languagesOf(text: string): Language[] {
  const language = LANGUAGES.find(({ script }) => script?.test(text));
  return language ? [language] : IN_LATIN_LETTERS;
}

export function says(sentence: string, cue: Cue): boolean {
  return lengthAfter(sentence, cue) !== undefined;
}

/** What follows the cue, if the sentence has it. "TODO:" is at home in every language. */
export function after(sentence: string, cue: Cue): string | undefined {
  const length = lengthAfter(sentence, cue, true);
  return length === undefined ? undefined : sentence.slice(sentence.length - length).replace(/^[\s:：,]+/, '');
}

type Phrases = 'approval' | 'courtesy' | 'choice';

/** Whether a message is made of such phrases and nothing else. */
function isOnly(message: string, ...kinds: Phrases[]): boolean {
  if (message.length > LONGEST_NOD) return false;
  const text = lowered(message).replace(EMOJI, ' ');
  return languagesOf(text).some((language) => {
    const sources = (): string[] => kinds.flatMap((kind) => [language[kind].source, english[kind].source]);
    const phrase = (): string => onWholeWords(language, sources().join('|'));
    return compiled(language, kinds.join(), () => `^${GAP}*(?:${phrase()}${GAP}*){0,8}$`).test(text);
  });
}

export function isCourtesy(message: string): boolean {
  return message !== '' && isOnly(message, 'courtesy');
}

export function isApproval(message: string): boolean {
  return message !== '' && isOnly(message, 'approval', 'courtesy') && !isCourtesy(message);
}

/** The number or letter of the option that a message picks, if that is all that it does. */
export function chosenIn(message: string): string | undefined {
  if (message.length > LONGEST_NOD) return undefined;
  const text = lowered(message);
  // In several languages "a" is also a word, so the last one counts.
  const marker = [...text.matchAll(MARKER)].at(-1);
  const rest = marker && `${text.slice(0, marker.index)} ${text.slice(marker.index + 1).replace(/^\)/, '')}`;
  return rest && isOnly(rest, 'approval', 'courtesy', 'choice') ? marker[0].toUpperCase() : undefined;
}
