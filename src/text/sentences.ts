const FENCE = /^\s*(?:```|~~~)/;
const QUOTE_OR_TABLE = /^\s*[>|]/;
const SENTENCE_GAP = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|\d)\.)\s+|(?<=[。！？])/;

export const LIST_MARKER = /^\s*(?:[-*+•]|\d{1,2}[.)])\s+/;

/** Option+Space types a no-break space, which its typist means as a plain one. */
export function withPlainSpaces(text: string): string {
  return text.replace(/[\u00a0\u202f]/g, ' ');
}

/** The lines that the writer says in their own voice: no code blocks, quotations or tables. */
export function proseLines(text: string): string[] {
  let fenced = false;
  return withPlainSpaces(text)
    .split('\n')
    .filter((line) => {
      if (!FENCE.test(line)) return !fenced && !QUOTE_OR_TABLE.test(line) && line.trim() !== '';
      fenced = !fenced;
      return false;
    });
}

export function withoutMarkup(line: string): string {
  return line
    .replace(/^\s*#{1,6}\s+/, '')
    .replace(LIST_MARKER, '')
    .replaceAll('**', '')
    .trim();
}

export function sentencesOf(text: string): string[] {
  return proseLines(text).flatMap((line) => withoutMarkup(line).split(SENTENCE_GAP).filter(Boolean));
}

export function isQuestion(sentence: string): boolean {
  return /[?？][\s)"*]*$/.test(sentence);
}
