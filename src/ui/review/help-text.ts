import { type Binding, EDITOR_KEYS, labelOf, REVIEW_KEYS } from '../keys.ts';

const KEY_COLUMNS = 40;

function linesOf(table: Record<string, Binding>): string[] {
  return Object.values(table).map(({ keys, does }) => `  ${does.padEnd(KEY_COLUMNS)}${keys.map(labelOf).join('  ')}`);
}

export function helpText(): string {
  return ['In the review', ...linesOf(REVIEW_KEYS), '', 'While editing an item', ...linesOf(EDITOR_KEYS)].join('\n');
}
