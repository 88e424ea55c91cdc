import { newItem } from '../../handoff/edits/marking.ts';
import type { Size } from '../../terminal/terminal.ts';
import type { ReviewView } from '../view.ts';
import { helpText } from './help-text.ts';

/** A review that is drawn and thrown away, so that the first real one does not wait for its code to be compiled. */
export function rehearsalOf(size: Size): ReviewView {
  const text = helpText();
  return {
    size,
    purpose: 'replace',
    counts: { A: 1, B: 0, C: 0, D: 0, E: 0 },
    section: 'A',
    items: [newItem('A', text)],
    index: 0,
    ticked: [],
    rendering: { text, fates: {}, overBudget: false },
    budget: text.length,
    mode: { name: 'list' },
    brief: { name: 'unavailable' },
    waitsForBrief: false,
  };
}
