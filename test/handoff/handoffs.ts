// Handoffs as values, for the tests that need no transcript.
import fc from 'fast-check';
import { makeItem } from '../../src/handoff/item.ts';
import { inReadingOrder, TOPIC_ORDER } from '../../src/handoff/topics.ts';

export const ORIGIN = {
  machine: 'box',
  agent: 'Codex',
  sessionId: 's1',
  directory: '/shop',
  transcript: '/t/s1.jsonl',
};

const LOG_PLACES = [
  { role: 'request', speaker: 'User' },
  { role: 'conclusion', speaker: 'Agent, after 2 edits' },
  { role: 'call' },
];

/** Each entry is a topic, a text, and any further fields of the item. */
export function handoffOf(...entries) {
  const items = entries.map(([topic, text, fields], index) => ({
    ...makeItem(topic, text, { key: String(index) }),
    ...(topic === 'log' && { log: { turn: Math.floor(index / 6), ...LOG_PLACES[index % LOG_PLACES.length] } }),
    ...fields,
  }));
  return { origin: ORIGIN, items: inReadingOrder(items.filter(({ text }) => text !== '')) };
}

export const FAMILY = '👩‍👩‍👧';
const PIECES = [
  'word ',
  'src/a.ts',
  ': ',
  ', ',
  ' - ',
  '\n',
  '\n\n',
  '  ',
  FAMILY,
  'e\u0301',
  '漢',
  '- ',
  '> ',
  '\\',
  '[x] ',
  '(pinned) ',
  '## B. Why',
  'End of handoff.',
  'None.',
  '**Files changed**',
  '```',
  'Turn 3. ',
];
const text = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 150, size: 'max' })
  .map((pieces) => pieces.join('').replace(/ +$/gm, ''));

/** Handoffs whose texts try hard to look like the handoff's own structure. */
export const anyHandoff = (fields = fc.constant({})) =>
  fc
    .array(fc.tuple(fc.constantFrom(...TOPIC_ORDER), text, fields), { maxLength: 40, size: 'max' })
    .map((entries) => handoffOf(...entries));
