import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../src/platform/failure.ts';
import { redact } from '../../src/secrets/redact.ts';
import { bundleFromText } from '../../src/share/load-bundle.ts';
import { asDelivery, pickUp } from '../../src/share/pick-up.ts';
import { decodeKey } from '../../src/terminal/input/keys.ts';
import { decodeMouse } from '../../src/terminal/input/mouse.ts';
import { Tokenizer } from '../../src/terminal/input/tokenizer.ts';
import { plainText, withControlsEscaped } from '../../src/text/plain-text.ts';
import { openSession } from '../../src/transcript/open-session.ts';
import { emptyHome, indexed, past } from '../search/history.ts';
import { cut } from '../terminal/support/assembly.ts';
import { chunkLengths } from '../terminal/support/random-output.ts';
import { AGENTS, read, SOURCES, save, scratchFolder, session } from '../transcript/fixtures.ts';
import { expectHarmless, hostileText, SECRETS, SEED } from './hostile.ts';

/** A refusal in words is in order. Any other error, also one that a refusal only wraps, is a crash. */
function refusal(error) {
  if (!(error instanceof Failure) || error.cause instanceof TypeError || error.cause instanceof RangeError) throw error;
  expectHarmless(plainText(error.message));
}

const said = hostileText([
  ...[
    '<system-reminder>',
    '</system-reminder>',
    '<pasted_content id="1">',
    '<command-name>/goal</command-name>',
    '<task-notification>',
  ],
  ...[
    '# Session handoff - x\n',
    '## A. Tasks\n- ',
    '[handoff a1, part 1 of 2; read the parts in order]\n',
    '\n[end of a1 part 1]',
  ],
  ...['git commit -m ', "cat <<'EOF'\n", 'npm test', 'FAIL a.test.ts\n', '*** Begin Patch\n', '/compact ', 'TODO: '],
]);
const step = fc.tuple(
  fc.constantFrom('prompt', 'say', 'conclude', 'run', 'edit', 'todos', 'inject', 'compact'),
  said,
  said,
);

function write(scribe, [kind, text, other]) {
  if (kind === 'run') scribe.run(text, { exitCode: other.length % 2, output: other });
  else if (kind === 'edit') scribe.edit('src/a.ts', text);
  else if (kind === 'todos') scribe.todos([{ text, status: 'pending' }]);
  else scribe[kind](text);
}

/** Puts a value of any type in the place of the record's nth field, at whatever depth that is. */
function withField(line, nth, value) {
  let seen = 0;
  return JSON.stringify(JSON.parse(line), (_name, field) => (seen++ === nth ? value : field));
}

const damage = fc.tuple(
  fc.nat(),
  fc.oneof(
    {
      weight: 5,
      arbitrary: fc
        .tuple(fc.nat(30), fc.oneof(fc.jsonValue({ maxDepth: 2 }), said))
        .map((change) => (line) => `${withField(line, ...change)}\n`),
    },
    fc.nat(400).map((length) => (line) => line.slice(0, length)),
    fc.constantFrom(
      (line) => line,
      (line) => `${line}\n${line}\n`,
      (line) => `\0\0${line}\r\n`,
      () => '',
    ),
  ),
);

test.each(AGENTS)('a damaged transcript of %s is read or refused, and nothing harmful comes out', async (agent) => {
  const path = join(scratchFolder(), 'session.jsonl');
  let readCount = 0;
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 8 }),
    fc.array(damage, { maxLength: 6 }),
    async (steps, damages) => {
      const scribe = session(agent, { sessionId: 'fuzz' }).prompt('Mend the cart');
      for (const each of steps) write(scribe, each);
      const lines = scribe.take().trimEnd().split('\n');
      const harms = new Map(damages.map(([place, harm]) => [place % lines.length, harm]));
      save(lines.map((line, index) => harms.get(index)?.(line) ?? `${line}\n`).join(''), path);
      try {
        const { handoff, text } = await read(path);
        const events = [];
        await (await openSession(path, SOURCES, { longestText: 100_000 })).advance((event) => events.push(event));
        // The origin's directory stays as it was recorded, and is escaped where it is printed.
        expectHarmless([handoff.items, text, events]);
        readCount++;
      } catch (error) {
        refusal(error);
      }
    },
  );
  await fc.assert(property, SEED);
  expect(readCount).toBeGreaterThan(SEED.numRuns / 2);
});

test('any text is picked up as a bundle or refused, and nothing harmful comes out', async () => {
  const body = hostileText([
    ...[
      '\n## C. Git\n',
      '\n## D. Notes\n',
      '\n> from a, b, session c -> to d\n',
      '\n```diff\n',
      '\n```\n',
      'diff --git a/a b/a\n',
      '\n> ',
    ],
    ...[
      '@@ -1 +1 @@\n',
      '\n<!-- handoff-tui bundle, format 1 -->\n',
      '\n<!-- handoff-tui bundle, format 99 -->\n',
      '\n# Session handoff - b\n',
    ],
  ]);
  const property = fc.asyncProperty(fc.constantFrom('', '> ', '\ufeff', 'Hi\n  '), body, async (margin, text) => {
    try {
      const picked = await pickUp(bundleFromText(`${margin}# Session handoff - a\n${text}`, 'It'), '/nowhere', false);
      expectHarmless([asDelivery(picked.text, 'a1'), picked.news]);
    } catch (error) {
      refusal(error);
    }
  });
  await fc.assert(property, { ...SEED, numRuns: 4 * SEED.numRuns });
});

test('any query is answered, and nothing harmful comes out', async () => {
  emptyHome();
  past(`Mend the cart \x1b[2J\x9b31m ${SECRETS.join(' cart ')}`, {
    write: (scribe) => scribe.run(`cart ${SECRETS[2]}`),
  });
  const { hits } = await indexed();
  const query = hostileText([
    'cart ',
    'mend',
    ' OR ',
    ' NOT ',
    'NEAR(',
    '^',
    '“',
    ' agent:',
    ' since:',
    ' session:',
    ' branch:',
    'src/',
    'password',
  ]);
  await fc.assert(
    fc.asyncProperty(query, (typed) => hits(typed).then(expectHarmless, refusal)),
    { ...SEED, numRuns: 4 * SEED.numRuns, examples: [['cart']] },
  );
  expect(await hits('cart')).toHaveLength(1);
});

test('any terminal input is cut into tokens that join up again, and none gives a control character as text', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      '\x1b',
      '\x1b[',
      '\x1b[<',
      '\x1b[M',
      '\x1bO',
      '\x1b]1',
      '\x1bP>',
      '\x1b\\',
      '\x1b[200~',
      '\x1b[201~',
      '\x1b[27;',
      '\xc2\x9b',
      ...';:u~Mm',
    ),
    fc.oneof(fc.nat(200), fc.nat(), fc.constantFrom(0xd800, 0x202e, 0x110000)).map(String),
    fc.nat(255).map((code) => String.fromCharCode(code)),
    fc
      .tuple(fc.oneof(fc.nat(200), fc.nat()), fc.nat(9), fc.oneof(fc.nat(200), fc.nat()))
      .map((numbers) => `\x1b[${numbers.join(';')}u`),
  );
  const property = fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), chunkLengths, (pieces, lengths) => {
    const input = pieces.join('');
    const tokenizer = new Tokenizer();
    const tokens = [...cut(input, lengths).flatMap((chunk) => tokenizer.read(chunk)), ...tokenizer.flush()];
    expect(tokens.map(({ bytes }) => bytes).join('')).toBe(input);
    const units = tokens.filter(({ type }) => type === 'unit');
    expectHarmless(units.map(({ bytes }) => [decodeKey(bytes)?.key?.text, decodeMouse(bytes)]));
  });
  fc.assert(property, { ...SEED, numRuns: 10 * SEED.numRuns });
});

test('any JSON is printed without a control character, and reads back the same', () => {
  const property = fc.property(hostileText(), (text) => {
    const printed = withControlsEscaped(JSON.stringify({ text }, null, 2));
    expect(printed).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    expect(JSON.parse(printed)).toEqual({ text });
  });
  fc.assert(property, { ...SEED, numRuns: 4 * SEED.numRuns });
});

test('what is redacted once stays as it is', () => {
  const property = fc.property(hostileText(), (text) => {
    const once = redact(plainText(text));
    expect(redact(once)).toBe(once);
  });
  fc.assert(property, { ...SEED, numRuns: 4 * SEED.numRuns });
});
