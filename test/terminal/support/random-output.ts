import fc from 'fast-check';

const count = fc.integer({ min: 0, max: 14 });
const byte = fc.integer({ min: 0, max: 254 });
const joined = (...parts) => fc.tuple(...parts.map(asArbitrary)).map((values) => values.join(''));
const asArbitrary = (part) => (typeof part === 'string' ? fc.constant(part) : part);
const oneOf = (text) => fc.constantFrom(...text.split(' '));

const word = oneOf('a word 0123456789 the-quick-brown-fox-jumps-over é e\u0301 漢字 한 🙂 🫠 👍🏽 👩‍💻 ❤️ 🇳🇴 1️⃣ ─╮ ⏺');
const style = joined(
  '\x1b[',
  fc.oneof(
    oneOf('0 0 1 2 3 4 5 7 8 9 21 22 23 24 27 29 53 4:3 4:5 31 97 42 104 39 49 59'),
    joined(oneOf('38 48 58'), ';5;', byte),
    joined(oneOf('38 48 58'), ';2;', byte, ';', byte, ';', byte),
  ),
  'm',
);
const link = joined(
  '\x1b]8;',
  fc.constantFrom('', 'id=x'),
  ';file:///',
  count,
  '\x07linked',
  style,
  'text\x1b]8;;\x1b\\',
);

/** What a program that only ever appends would print. */
export const flowingOutput = fc.oneof(
  { weight: 6, arbitrary: word },
  { weight: 3, arbitrary: style },
  { weight: 3, arbitrary: fc.constantFrom(' ', '\r\n', '\r\n\r\n', ' '.repeat(9)) },
  link,
);

/** Anything that draws, on either screen. */
export const anyOutput = fc.oneof(
  { weight: 8, arbitrary: flowingOutput },
  { weight: 2, arbitrary: joined('\x1b[', count, ';', fc.integer({ min: 0, max: 45 }), 'H') },
  { weight: 3, arbitrary: joined('\x1b[', count, oneOf('@ A B C D E F G L M P S T X d')) },
  joined('x\x1b[', count, 'b'),
  { weight: 2, arbitrary: fc.constantFrom('\n', '\r', '\b', '\t', '\x1bM', '\x1bD', '\x1b7', '\x1b8', '\x07') },
  joined('\x1b[', oneOf('0K 1K 2K 0J 2J')),
  joined('\x1b[', count, ';', count, 'r'),
  joined('\x1b[', oneOf('?7 ?25 ?1049 ?2026 4'), oneOf('h l')),
  oneOf('\x1b(0 \x1b(B \x1b]0;títle\x07 \x1b_Ga=q\x1b\\ \x1bP+q544e\x1b\\'),
);

export const modeChange = fc.oneof(
  joined('\x1b[?', oneOf('1 12 25 7 1000 1002 1003 1004 1006 1007 1049 2004 2026 2031 1000;1006'), oneOf('h l')),
  oneOf('\x1b[>1u \x1b[>7u \x1b[<u \x1b[<3u \x1b[>4;2m \x1b[>4m \x1b= \x1b> \x1b[4h \x1b[31;1m \x1b(0 \x1b[2;5r'),
  joined('\x1b[', fc.integer({ min: 0, max: 6 }), ' q'),
);

export const chunkLengths = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 8 });
export const SEED = { seed: Number(process.env.FUZZ_SEED ?? 7), numRuns: Number(process.env.FUZZ_RUNS ?? 60) };
