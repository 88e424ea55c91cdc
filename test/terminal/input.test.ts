import fc from 'fast-check';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { assemble, bytesOf, cut } from './support/assembly.ts';
import { chunkLengths, SEED } from './support/random-output.ts';

beforeEach(() => void vi.useFakeTimers());

const HOTKEYS = ['\x1c', '\x1b[92;5u', '\x1b[92;133u', '\x1b[27;5;92~'];
const paste = (text) => `\x1b[200~${text}\x1b[201~`;
const keys = fc.constantFrom(
  ...['a', 'é', '漢', '🙂', '\r', '\x03', '\x16', '\x7f', '\x1bb', '\x1bé', '\x1b[A', '\x1bOP', '\x1b[13;2u'],
  ...[
    '\x1b[27;2;13~',
    '\x1b[97;1:3u',
    '\x1b[I',
    '\x1b[?62;22c',
    '\x1b]11;rgb:ffff/ffff/ffff\x1b\\',
    '\x1bP>|term\x1b\\',
  ],
);
const pastes = fc
  .array(fc.oneof(keys, fc.constantFrom(...HOTKEYS, '\x1b[201', '\x1b[<0;50;2M')))
  .map((all) => paste(all.join('')));

/** With the kitty protocol answered and on, as both agents have it in a modern terminal. */
function withKitty(options) {
  const ours = assemble(options);
  ours.print('\x1b[?2004h\x1b[>7u\x1b[?u');
  ours.seen.sent = '';
  return ours;
}

describe.each([
  ['shown', 20],
  ['hidden', 0],
])('with the pane %s', (_, paneColumns) => {
  test('keys, pastes and answers arrive identical under any chunking, and no paste holds a hotkey', () => {
    fc.assert(
      fc.property(fc.array(fc.oneof(keys, pastes)), chunkLengths, (pieces, lengths) => {
        const ours = assemble({ paneColumns });
        ours.print('\x1b[?2004h');
        const input = bytesOf(pieces.join(''));
        for (const chunk of cut(input, lengths)) ours.router.receive(chunk);
        expect(ours.seen.sent).toBe(input);
        expect(ours.heard('hotkey')).toEqual([]);
      }),
      SEED,
    );
  });

  test('bytes that mean nothing arrive identical too', () => {
    const noise = fc.array(fc.oneof(fc.integer({ min: 0, max: 255 }), fc.constantFrom(27, 27, 91, 93, 80, 59, 49)), {
      size: 'medium',
    });
    fc.assert(
      fc.property(noise, chunkLengths, (codes, lengths) => {
        const ours = assemble({ paneColumns, hotkey: 'ctrl+alt+f12' });
        const input = String.fromCharCode(...codes.filter((code) => code !== 'M'.charCodeAt(0)));
        for (const chunk of cut(input, lengths)) ours.router.receive(chunk);
        ours.settle();
        expect(ours.seen.sent).toBe(input);
      }),
      SEED,
    );
  });

  test('the hotkey is taken out in every encoding, under any chunking', () => {
    const hotkey = fc.constantFrom(...HOTKEYS);
    fc.assert(
      fc.property(fc.array(fc.oneof(keys, pastes, hotkey)), chunkLengths, (pieces, lengths) => {
        const ours = withKitty({ paneColumns });
        for (const chunk of cut(bytesOf(pieces.join('')), lengths)) ours.router.receive(chunk);
        const others = pieces.filter((piece) => !HOTKEYS.includes(piece));
        expect(ours.seen.sent).toBe(bytesOf(others.join('')));
        expect(ours.heard('hotkey')).toHaveLength(pieces.length - others.length);
      }),
      SEED,
    );
  });

  test('Esc reaches the agent before any timer runs', () => {
    const ours = assemble({ paneColumns });
    ours.router.receive('\x1b');
    expect(ours.seen.sent).toBe('\x1b');
  });
});

test('only a plain Enter counts as submitting', () => {
  const ours = withKitty();
  ours.type('a', '\x1b[13;2u', '\x1b\r', paste('one\rtwo'), '\x1b[I', '\r');
  expect(ours.heard('typed').map(({ submits }) => submits)).toEqual([false, false, false, false, false, true]);
});

test('a change of focus takes effect within one read', () => {
  const ours = assemble();
  ours.events.on('hotkey', () => Object.assign(ours.router, { focus: 'host' }));
  ours.events.on('input', ({ name }) => name === 'enter' && Object.assign(ours.router, { focus: 'agent' }));
  ours.type('ab\x1cj\rcd');
  expect(ours.seen.sent).toBe('abcd');
  expect(ours.heard('input').map(({ name }) => name)).toEqual(['j', 'enter']);
});

test('the release of a key goes where its press went, and a held hotkey fires once', () => {
  const ours = withKitty();
  ours.type('x', '\x1b[92;5u', '\x1b[92;5:2u', '\x1b[92;1:3u');
  ours.router.focus = 'host';
  ours.type('\x1b[120;1:3u', '\r', 'J');
  ours.router.focus = 'agent';
  ours.type('\x1b[13;1:3u', '\x1b[106:74;2:3u');
  expect(ours.seen.sent).toBe('x\x1b[120;1:3u');
  expect(ours.heard('hotkey')).toHaveLength(1);
});

test('while the host has the focus, it gets whole keys and pastes, and the agent still gets its answers', () => {
  const ours = withKitty();
  ours.router.focus = 'host';
  for (const byte of bytesOf(`漢\x1b[A\x1b[?997;2n${paste('né\r\x1c')}\x1b`)) ours.router.receive(byte);
  ours.settle();
  expect(ours.heard('input')).toEqual([
    { type: 'key', name: '漢', text: '漢', bytes: Buffer.from('漢') },
    { type: 'key', name: 'up', bytes: Buffer.from('\x1b[A') },
    { type: 'paste', text: 'né\r\x1c', bytes: Buffer.from(paste('né\r\x1c')) },
    { type: 'key', name: 'escape', bytes: Buffer.from('\x1b') },
  ]);
  expect(ours.seen.sent).toBe('\x1b[?997;2n');
});

test('a program that did not ask for bracketed paste gets the text alone', () => {
  const ours = assemble();
  ours.type(paste('a\x1cb'));
  expect(ours.seen.sent).toBe('a\x1cb');
});

test('a paste that never ends does not keep the hotkey for ever', () => {
  const ours = withKitty();
  ours.type('\x1b[200~half');
  ours.type('\x1c');
  expect(ours.heard('hotkey')).toHaveLength(1);
});

test("what the host sends never lands inside the user's paste", () => {
  const ours = withKitty();
  ours.router.receive('\x1b[200~first');
  ours.router.sendToAgent(Buffer.from('ours'));
  ours.type(' half\x1b[201~');
  expect(ours.seen.sent).toBe(`${paste('first half')}ours`);
});
