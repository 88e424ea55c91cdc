import fc from 'fast-check';
import { beforeEach, describe, expect, it } from 'vitest';
import { DIRECTORY } from '../transcript/fixtures.ts';
import { emptyHome, indexed, past } from './history.ts';

beforeEach(emptyHome);

const marked = ({ text, spans }) => spans.map(([start, end]) => text.slice(start, end));

describe.each(['claude', 'codex'])('a session of %s', (agent) => {
  it('is found by what was said, run and changed, and the match is marked', async () => {
    const { id } = past('Mend the rounding of invoices', {
      ...{ agent, branch: 'fix/halfpenny', directory: '/work/emporium' },
      write: (scribe) =>
        scribe
          .prompt('Le résumé de Łukasz, 然后修复支付网关的超时, привет')
          .run('npm run reconcile -- --dry-run', { exitCode: 1, output: 'ECONNREFUSED at parseHTTPHeaderLine' })
          .edit('src/billing/tax_rates.ts', 'export const rate = 1;')
          .conclude('The ledger balances to the cent now.'),
    });
    past('The cent now balances the ledger; 支出 and 付款, dry or run', { agent });
    const { hits } = await indexed();
    const marks = {
      'invoices mend': ['Mend', 'invoices'],
      reconc: ['reconc'],
      '--dry-run': ['dry-run'],
      econnrefused: ['ECONNREFUSED'],
      headerline: ['HeaderLine'],
      HTTPHeader: ['HTTPHeader'],
      'billing/tax_rat': ['billing/tax_rat'],
      '"ledger balances"': ['ledger balances'],
      '“balances to the”': ['balances to the'],
      'resume lukasz': ['résumé', 'Łukasz'],
      'RE\u0301SUME\u0301': ['résumé'],
      支付: ['支付'],
      网关的超时: ['网关的超时'],
      ПРИВЕТ: ['привет'],
      emporium: [],
      halfpenny: [],
      [id]: [],
    };
    for (const [query, expected] of Object.entries(marks)) {
      const found = await hits(query);
      expect(
        found.map(({ entry }) => entry.id),
        query,
      ).toEqual([id]);
      expect([...marked(found[0].title), ...marked(found[0].snippets[0])], query).toEqual(expected);
    }
  });
});

it.each(['z', 'ze', 'zeb', 'ж', 'жа', '𐐨'])(
  'finds words by their start %s, and a title before a mention',
  async (start) => {
    const titled = past('Count them', {
      title: 'Zebras, жабы, 𐐨𐐩',
      daysAgo: 90,
      write: (scribe) => scribe.conclude('A zebu'),
    });
    const mentioned = past('Count them again', { write: (scribe) => scribe.conclude('No zebras, жабы or 𐐨𐐩') });
    past('Count the buzzards');
    expect(await (await indexed()).find(start)).toEqual([titled.id, mentioned.id]);
  },
);

it.each(['user', 'agent', 'command', 'error'])(
  'quotes the line that says "%s", past any number in that voice',
  async (word) => {
    past('Tend the orchard', {
      write(scribe) {
        for (let row = 0; row < 30; row++) {
          scribe
            .prompt(`Prune row ${row}`)
            .run(`prune ${row}`, { exitCode: 1, output: `Blunt ${row}` })
            .conclude(`Cut ${row}`);
        }
        scribe.conclude(`One ${word} is left.`);
      },
    });
    const [{ snippets }] = await (await indexed()).hits(word);
    expect(snippets).toEqual([{ voice: 'agent', text: `One ${word} is left.`, spans: [[4, 4 + word.length]] }]);
  },
);

it.each([
  'ronding invoices',
  'invoices ruonding',
  'tounding invoices',
  'rounding invoicess',
  'invoices roumd',
  'ivnoic',
  'emporuim',
  'reconsiliaton',
  'penny',
])('forgives the typo in "%s"', async (query) => {
  const write = (scribe) => scribe.conclude('It needs a reconciliation.');
  const { id } = past('Mend the rounding of invoices', { directory: '/work/emporium', branch: 'halfpenny', write });
  past('Upgrade the routing of messages');
  expect(await (await indexed()).find(query)).toEqual([id]);
});

it('forgives no typo in quotes or in a number', async () => {
  past('Mend the rounding in ticket4711');
  const { find } = await indexed();
  expect([await find('"ronding"'), await find('"round"'), await find('ticket4712')]).toEqual([[], [], []]);
});

it('ranks a title over a theme, a theme over a mention, and a mention over a word that is only alike', async () => {
  const saying = (text) => ({ write: (scribe) => scribe.conclude(text) });
  const title = past('Retry the webhook on failure', { daysAgo: 300, directory: '/elsewhere' });
  const theme = past('Look into the outage', { ...saying('The webhook again. '.repeat(6)), daysAgo: 3 });
  const mention = past('Tidy the dependencies', { ...saying('One webhook is left.'), daysAgo: 2 });
  const alike = past('Publish the webbook soon', { daysAgo: 2 });
  expect(await (await indexed()).find('webhook')).toEqual([title.id, theme.id, mention.id, alike.id]);
});

it('ranks a path that was changed over one that was mentioned, whatever else has its words', async () => {
  const changing = (path) => (scribe) => scribe.edit(path, 'export {};');
  const changed = past('Mend it', { write: changing('src/cart.ts'), daysAgo: 300 });
  const longer = past('Draw it', { write: changing('src/cart.tsx'), daysAgo: 200 });
  const mentioned = past('Price it', {
    write: (scribe) => changing('cart/src/price.ts')(scribe).conclude('I left src/cart.ts alone.'),
    daysAgo: 100,
  });
  expect(await (await indexed()).find('src/cart.ts')).toEqual([changed.id, longer.id, mentioned.id]);
});

it('favours the words as they were typed over the same words apart', async () => {
  const verbatim = past('Delete the shadow branch', { daysAgo: 30 });
  const apart = past('Branch off the shadow');
  expect(await (await indexed()).find('shadow branch')).toEqual([verbatim.id, apart.id]);
});

it('favours this project, and then the recent', async () => {
  const old = past('Rotate the signing keys', { daysAgo: 90, directory: `${DIRECTORY}-beside` });
  const below = past('Rotate the signing keys', { daysAgo: 60, directory: `${DIRECTORY}/below` });
  const here = past('Rotate the signing keys', { daysAgo: 30 });
  const recent = past('Rotate the signing keys', { daysAgo: 2, directory: '/elsewhere' });
  const { find } = await indexed();
  for (const query of ['', 'signing']) expect(await find(query)).toEqual([here.id, below.id, recent.id, old.id]);
});

it('filters by agent, project, branch, age and session', async () => {
  const one = past('Cache the prices', { agent: 'codex', branch: 'feature/Prices', daysAgo: 2 });
  const two = past('Cache the stock', { directory: '/work/big warehouse', daysAgo: 20 });
  const { find } = await indexed();
  const tenDaysAgo = new Date(Date.now() - 10 * 86_400_000).toISOString().slice(0, 10);
  for (const filter of [
    'agent:codex',
    'Agent:Cod',
    'project:.',
    'branch:prices',
    'since:1w',
    'since:5days',
    `since:${tenDaysAgo}`,
  ]) {
    expect(await find(`cache ${filter}`), filter).toEqual([one.id]);
  }
  for (const filter of ['agent:claude', 'project:"big ware"', 'project:/work', 'before:72h', `session:${two.id}`]) {
    expect(await find(filter), filter).toEqual([two.id]);
  }
  for (const unfinished of ['agent:', 'since:', 'since:2026-0', '"']) expect(await find(unfinished)).toHaveLength(2);
});

it('takes search syntax for text', async () => {
  const { id } = past('Why does NEAR(a b) OR title:x fail? "Quoted" too');
  past('Something else altogether');
  const { find, notices } = await indexed();
  for (const query of ['NEAR(', 'OR', '-fail', 'fail*', '^why', 'title:x', '"quoted', "why' --", 'why '.repeat(2500)]) {
    expect(await find(query), query).toEqual([id]);
  }
  for (const query of ['*', '-', 'AND', 'x'.repeat(10_000), '\\', '🎉']) expect(await find(query), query).toEqual([]);
  expect(notices).toEqual([]);
});

it('answers any query, with marks that lie within the text', async () => {
  past('İstanbul ΟΔΟΣ 🎉 straße ﬁle ＦＵＬＬ がぎぐ 한국어 why');
  const { hits, notices } = await indexed();
  const pieces = fc.constantFrom(
    ...'" * ( ) : - ^ + NEAR NOT ist οδος 🎉 stra full がぎ 한국 why since: agent: \0 \ud800'.split(' '),
    ' ',
  );
  const queries = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: pieces, maxLength: 4 }));
  const property = fc.asyncProperty(queries, async (query) => {
    for (const { title } of await hits(query)) {
      const ends = title.spans.flat();
      expect(ends).toEqual(ends.toSorted((a, b) => a - b).filter((end) => end <= title.text.length));
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 600 });
  expect(marked((await hits('istanbul οδοσ full がぎ 한국'))[0].title)).toEqual([
    'İstanbul',
    'ΟΔΟΣ',
    'ＦＵＬＬ',
    'がぎ',
    '한국',
  ]);
  expect(notices).toEqual([]);
});
