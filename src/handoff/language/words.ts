import { LANGUAGES } from './cues.ts';

/** What a text is about: its words, less the filler, and roughly stemmed so that "added" meets "add". */
export type Subject = ReadonlySet<string>;

const FILLER = new Set(LANGUAGES.flatMap(({ filler }) => filler.split(/\s+/)));
/** The segmenter's time grows with the square of a text's length. */
const LONGEST_SEGMENTED = 600;
const STEM_LENGTH = 5;
/** Particles and endings in Japanese, which the segmenter gives as words. */
const HIRAGANA = /^[\u3040-\u309f]+$/;
const NAME = /\d|\w[._]\w/;

/** Made when first needed, since that takes 15 ms. */
let segmenter: Intl.Segmenter | undefined;

export function wordsOf(text: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  const words: string[] = [];
  for (const { segment, isWordLike } of segmenter.segment(text.slice(0, LONGEST_SEGMENTED))) {
    if (isWordLike) words.push(segment.toLowerCase().replaceAll('’', "'"));
  }
  return words;
}

export function subjectOf(text: string): Subject {
  const telling = wordsOf(text).filter((word) => !FILLER.has(word) && !HIRAGANA.test(word) && !/^[a-zа-я]$/.test(word));
  return new Set(telling.map(stem));
}

function stem(word: string): string {
  if (NAME.test(word)) return word.replace(/(?<![가-힣])[가-힣]+$/, '');
  // Korean joins its particles and endings to the word, even to one in Latin letters.
  if (/[가-힣]/.test(word)) return /^[a-z]+/.exec(word)?.[0].slice(0, STEM_LENGTH) ?? word.slice(0, 2);
  const bare = word.replace(/^[ld]'|'s$/, '').replace(/(?<=...)(?:ing|e[dn]|[aeioyéаеиоуыюяьй]{0,8}s?)$/, '');
  return bare.replace(/(?<=..)(.)\1$/, '$1').slice(0, STEM_LENGTH);
}

/** The share of `subject` that `words` mention, from 0 to 1. It is 0 if they miss one of its numbers. */
export function coverage(subject: Subject, words: Subject): number {
  let shared = 0;
  for (const word of subject) {
    if (words.has(word)) shared++;
    else if (/^\d/.test(word)) return 0;
  }
  return subject.size === 0 ? 0 : shared / subject.size;
}

/** Whether a text in lower case holds half of a subject's words. Far quicker than finding its own subject. */
export function mayMention(text: string, subject: Subject): boolean {
  return [...subject].filter((word) => text.includes(word)).length >= subject.size / 2;
}

/** A sentence with this share of a subject's words is about it. */
const ABOUT = 0.6;

export function isAbout(words: Subject, subject: Subject): boolean {
  return coverage(subject, words) >= ABOUT;
}

export function isSameSubject(first: Subject, second: Subject): boolean {
  return isAbout(first, second) && isAbout(second, first);
}
