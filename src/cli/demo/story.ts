// The demo's project, and what its scripted model does there.

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelReply } from '../../agents/mock-model.ts';
import { takeEnclosed } from '../../text/enclosed.ts';
import type { Script } from './model-server.ts';

/** Slow enough to watch the pane fill. */
const PACE_MS = 600;

export const PROJECT_FILES: Record<string, string> = {
  'README.md': '# Shop\n\nA cart, priced in cents.\n',
  'src/cart.js': 'exports.total = (items) => items.reduce((sum, item) => sum + item.cents * item.count, 0);\n',
};

const DISCOUNT = `const CODES = { WINTER15: 15 };

exports.applyDiscount = (cents, code) => (cents * (100 - (CODES[code] ?? 0))) / 100;
`;

const DISCOUNT_TEST = `const { applyDiscount } = require('../src/discount.js');

const total = applyDiscount(1999, 'WINTER15');
if (total !== 1699) {
  console.error(\`FAIL rounding: expected 1699, got \${total}\`);
  process.exit(1);
}
`;

const LAST_WORDS = `Discount codes work, but 15% off 1999 cents leaves a fraction, so the rounding test fails.

Next steps:
1. Round the discounted total to whole cents in src/discount.js
2. Reject expired codes at checkout
3. Document the codes in README.md`;

const BRIEF = {
  goal: 'Add discount codes to the shop, with all money in whole cents.',
  state: 'applyDiscount is written, but its test fails: it returns 1699.15. Next: round in src/discount.js.',
  tasks: [
    'Round the discounted total to whole cents in src/discount.js',
    'Reject expired codes at checkout',
    'Document the codes in README.md',
  ],
  decisions: ['The codes have their own module, because checkout and refunds both need them.'],
  findings: ['15% off 1999 cents is 1699.15, so any percentage can leave a fraction.'],
};

function firstTurn(project: string): ModelReply[] {
  return [
    { say: 'Reading the cart first.', run: 'cat src/cart.js', tokens: 41_000 },
    {
      say: 'I decided to keep the codes in their own module, because checkout and refunds both need them.',
      create: { path: join(project, 'src/discount.js'), content: DISCOUNT },
      tokens: 88_000,
    },
    { create: { path: join(project, 'test/discount.test.js'), content: DISCOUNT_TEST }, tokens: 142_000 },
    { run: 'node test/discount.test.js', tokens: 178_000 },
    { say: LAST_WORDS, tokens: 205_000 },
  ];
}

/** Says back what reached the model, as proof that the user's edits did. */
function recital(text: string): string {
  const section = takeEnclosed(text, /^## A\. .*\n/gm, /\n## B\. /g)
    .found.at(-1)
    ?.body.trim();
  return section
    ? `I am a script, so I can only read back what I was handed. My tasks:\n\n${section}`
    : 'I am a script, and that was all my part. Type /compact to see what would survive.';
}

export function story(project: string): Script {
  const steps = firstTurn(project);
  return async ({ kind, text, news }) => {
    await sleep(PACE_MS);
    if (kind === 'summary') return { say: 'The user asked for discount codes, which are partly done.' };
    if (news.includes('"deadEnds"')) return { say: JSON.stringify(BRIEF) };
    return steps.shift() ?? { say: recital(text) };
  };
}
