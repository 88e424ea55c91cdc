import { maskValue } from '../../secrets/own-rules.ts';
import { countMasked } from '../../secrets/redact.ts';
import { counted } from '../../text/wording.ts';
import { message } from '../messages.ts';
import type { Review } from './review.ts';
import type { ReviewDocument } from './review-document.ts';

const SHORTEST_SUGGESTED = 6;

/** The word of a text that looks most like a secret: the longest with both letters and digits, paths apart. */
export function likeliestSecret(text: string): string {
  const words = text.split(/[\s"'`“”‘’=:,;()<>[\]{}]/).map((word) => (word.endsWith('.') ? word.slice(0, -1) : word));
  const mixed = words.filter(
    (word) => word.length >= SHORTEST_SUGGESTED && /\d/.test(word) && /[a-z]/i.test(word) && !word.includes('/'),
  );
  return mixed.sort((a, b) => b.length - a.length)[0] ?? '';
}

/** Asks for a value, and masks it in this handoff and in all that is read from now on. */
export function askWhatToMask(review: Review, document: ReviewDocument): void {
  const masked = (): number => countMasked(document.revision.rendering.text);
  review.askFor({
    label: 'Mask:',
    verb: 'mask it everywhere',
    suggestion: likeliestSecret(review.selected?.text ?? ''),
    async entered(value) {
      const before = masked();
      maskValue(value);
      await document.redactAnew();
      const places = counted(Math.max(0, masked() - before), 'place');
      review.message = message('good', `Masked in ${places}, and from now on. For what is stored: handoff-tui redact`);
    },
  });
}
