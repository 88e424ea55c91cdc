import stringWidth from 'string-width';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { widthOf } from '../../src/text/cell-widths.ts';
import { assemble, bytesOf } from './support/assembly.ts';
import { cellsOf, pictureOf, transcriptOf, writeNow } from './support/emulated.ts';

beforeEach(() => void vi.useFakeTimers());

describe.each([
  ['shown', 20],
  ['hidden', 0],
])('with the pane %s', (_, paneColumns) => {
  test.each([
    ['a title', '\x1b]0;✳ Títle\x07'],
    ['the clipboard', '\x1b]52;c;aGk=\x07'],
    ['the bell', '\x07'],
    ['a notification', '\x1b]99;i=1;Done\x1b\\'],
    ['a notification wrapped for tmux', '\x1bPtmux;\x1b\x1b]9;Done\x1b\x1b\\\x1b\\'],
    ['a question about the background', '\x1b]11;?\x1b\\'],
    ['a question about the colour scheme', '\x1b[?996n'],
    ['a question about the version', '\x1b[>0q'],
    ['a cursor shape', '\x1b[5 q'],
    ['focus reporting', '\x1b[?1004h'],
    ['modifyOtherKeys', '\x1b[>4;2m'],
    ['kitty keyboard flags', '\x1b[>5u'],
  ])('%s reaches the real terminal once, though it comes byte by byte', (_, sequence) => {
    const ours = assemble({ paneColumns });
    for (const byte of bytesOf(`a${sequence}b`)) ours.display.receive(byte);
    ours.settle();
    expect(ours.seen.written.split(bytesOf(sequence))).toHaveLength(2);
    expect(ours.display.emulator.screen({}).lines[0]).toBe('ab');
  });

  test("questions get the real terminal's answers, in order, for the agent's own cursor and modes", () => {
    const ours = assemble({ paneColumns });
    ours.terminal.parser.registerOscHandler(11, () => ours.terminal.input('\x1b]11;rgb:ff/ff/ff\x07') ?? true);
    ours.print('\x1b[3;7H\x1b[>5u\x1b[?u\x1b[6n\x1b]11;?\x07\x1b[?1049$p\x1b[?1006$p\x1b[c');
    expect(ours.seen.sent).toBe('\x1b[?5u\x1b[3;7R\x1b]11;rgb:ff/ff/ff\x07\x1b[?1049;2$y\x1b[?1006;2$y\x1b[?1;2c');
  });

  test('a status report is announced, and a question about it is not', async () => {
    const ours = assemble({ paneColumns });
    const report = '\x1b]7501;state=blocked:app=codex:kind=permission\x1b\\';
    ours.print(`\x1b]7501;?\x07${report}`);
    await Promise.resolve();
    expect(ours.heard('status')).toEqual([{ state: 'blocked', app: 'codex', kind: 'permission' }]);
    expect(ours.seen.written).toContain(report);
  });

  test("the agent's screen can be read under an overlay, with or without its dim text", () => {
    const ours = assemble({ paneColumns });
    ours.print('> typed\x1b[2m hint\x1b[m');
    ours.show({ overlay: { lines: ['Cover'] } });
    ours.print('!');
    expect(ours.lines()[0]).toBe('Cover');
    expect(ours.display.emulator.screen({})).toMatchObject({ cursor: { column: 13, row: 0 } });
    expect(ours.display.emulator.screen({}).lines[0]).toBe('> typed hint!');
    expect(ours.display.emulator.screen({ withoutDim: true }).lines[0]).toBe('> typed     !');
  });

  test('colours, a progress bar and a status that the agent left set are reset', () => {
    const ours = assemble({ paneColumns });
    ours.print(
      '\x1b]11;#102030\x07\x1b]4;1;red\x07\x1b]9;4;3\x07\x1b]7501;state=working\x07\x1b]12;red\x07\x1b]112\x07',
    );
    ours.seen.written = '';
    ours.display.leave('ended');
    expect(ours.seen.written).toMatch(/]111.\\.]104;1.\\.]9;4;0.\\.]7501;state=clear.\\$/);
  });
});

test("the terminal's size is reported as that of the agent's area", () => {
  const ours = assemble();
  ours.type('\x1b[8;10;60t', '\x1b[4;200;600t', '\x1b[48;10;60;200;600t');
  expect(ours.seen.sent).toBe('\x1b[8;10;40t\x1b[4;200;400t\x1b[48;10;40;200;400t');
});

test('half a synchronized frame is not shown, unless the rest never comes', () => {
  const ours = assemble();
  ours.print('old');
  ours.display.receive('\x1b[?2026h\x1b[2K');
  ours.display.show({ pane: { lines: ['pane'] } });
  vi.advanceTimersByTime(100);
  expect(ours.lines()[0]).toBe('old');
  ours.display.receive('\rnew\x1b[?2026l\x1b[?2026h\rstuck');
  expect(ours.lines()[0]).toMatch(/^new +pane$/);
  ours.settle();
  expect(ours.lines()[0]).toMatch(/^stuck +pane$/);
});

test("the real cursor is at the agent's input point even when hidden, and at ours when we have the focus", () => {
  const ours = assemble();
  ours.show({ pane: { lines: ['pane'], cursor: { column: 2, row: 1 } } });
  ours.print('\x1b[?25l\x1b[4;9H');
  expect(pictureOf(ours.terminal)).toMatchObject({ cursor: [8, 3], cursorHidden: true });
  ours.show({ focus: 'host' });
  expect(pictureOf(ours.terminal)).toMatchObject({ cursor: [42, 1], cursorHidden: false });
});

test('a line of ours can style its own cells, and do nothing else', () => {
  const ours = assemble();
  ours.print('agent\r\nagent');
  ours.show({ pane: { lines: ['\x1b[1ma\x1b[m\x1b[2J\x1b]0;x\x07\n\r\x9b', 'z'.repeat(200)] }, notice: 'Note' });
  expect(cellsOf(ours.terminal).slice(0, 3)).toEqual([
    `${'Note'.padEnd(40)}⟨a Bold⟩[2J]0;x`,
    'agent'.padEnd(40) + 'z'.repeat(20),
    '',
  ]);
});

test.each(['é', 'e\u0301', '漢', '한', '🙂', '🫠', '👍🏽', '👩‍👩‍👧', '❤️', '❤', '🇳🇴', '1️⃣', '⏺', '✳', '🏳️‍🌈'])(
  '%s is as wide as the agents take it to be',
  (text) => {
    const ours = assemble();
    ours.print(text);
    expect([ours.display.emulator.cursor.column, widthOf(text)]).toEqual([stringWidth(text), stringWidth(text)]);
  },
);

test('a terminal with other ideas of emoji still gets every other cell in its place', () => {
  const ours = assemble();
  ours.terminal.unicode.activeVersion = '6';
  ours.show({ pane: { lines: ['pane'] } });
  ours.print(`${'#'.repeat(20)}\r`);
  ours.print('🙂|👩‍👩‍👧|');
  const line = ours.terminal.buffer.active.getLine(0);
  expect([1, 2, 5, 6, 40].map((column) => line.getCell(column).getChars())).toEqual(['', '|', '|', '#', 'p']);
});

test('sequences that trip the emulator do not stop the screen', () => {
  const ours = assemble();
  ours.print('\x1b[?1049hold\x1b[99;99H\x1b[1J\x1b[2147483647S\x1b[Halive');
  expect(ours.lines()[0]).toBe('alive');
});

test('showing and hiding the pane neither loses nor repeats a line of the scrollback', () => {
  const ours = assemble({ paneColumns: 0, before: '$ agent\r\n' });
  const printed = [];
  for (const paneColumns of [20, 0, 20, 0, 20]) {
    const lines = Array.from({ length: 14 }, (_, line) => `${printed.length + line} ${'text '.repeat(line % 11)}end`);
    printed.push(...lines);
    ours.print(`${lines.join('\r\n')}\r\n`);
    ours.show({ paneColumns, pane: { lines: Array(10).fill('PANE') } });
  }
  ours.display.leave('ended');
  expect(transcriptOf(ours.terminal)).toBe(['$ agent', ...printed].join('\n'));
});

test('an agent that wipes the scrollback to print it again is not shown twice', () => {
  const ours = assemble({ paneColumns: 0 });
  const history = Array.from({ length: 25 }, (_, line) => `line ${line}`).join('\r\n');
  ours.print(history);
  ours.show({ paneColumns: 20 });
  ours.print(`\x1b[2J\x1b[3J\x1b[H${history}`);
  ours.display.leave('ended');
  expect(transcriptOf(ours.terminal)).toBe(history.replaceAll('\r', ''));
});

test('a storm of resizes tells the agent one size, and leaves no ghost', () => {
  const ours = assemble();
  ours.show({ pane: { lines: Array(120).fill('PANE') } });
  ours.print('\x1b[?1049hagent');
  for (const [columns, rows] of [
    [20, 5],
    [400, 120],
    [33, 7],
    [90, 30],
    [70, 12],
  ]) {
    ours.terminal.resize(columns, rows);
    writeNow(ours.terminal, '\x1b[2;1Hghost');
    ours.display.resize({ columns, rows }, { paneColumns: columns < 40 ? 0 : 20 });
    vi.advanceTimersByTime(10);
  }
  ours.settle();
  expect(ours.seen.sizes).toEqual([{ columns: 50, rows: 12 }]);
  expect(ours.lines()).toEqual(Array.from({ length: 12 }, (_, row) => `${(row ? '' : 'agent').padEnd(50)}PANE`));
});

test('an alternate screen entered after the window has shrunk survives an overlay', () => {
  const ours = assemble({ paneColumns: 0 });
  ours.terminal.resize(60, 2);
  ours.display.resize({ columns: 60, rows: 2 }, { paneColumns: 0 });
  ours.print('\x1b[?1049hone\r\ntwo\r\nthree');
  ours.show({ overlay: { lines: [] } });
  ours.show({ overlay: undefined });
  expect(ours.lines()).toEqual(['two', 'three']);
});

test('the background of a wrapped word does not spill over its row of the scrollback', () => {
  const ours = assemble({ before: '\r\n'.repeat(9) });
  ours.print(`${'-'.repeat(39)}\x1b[41mab\x1b[m`);
  ours.terminal.resize(40, 10);
  ours.display.leave('ended');
  expect(cellsOf(ours.terminal).at(-2)).toBe('⟨b bg1:1⟩');
});

test('what is printed after a full reset still reaches the scrollback', () => {
  const ours = assemble({ paneColumns: 0 });
  ours.print('before\r\n'.repeat(30));
  ours.show({ paneColumns: 20 });
  ours.print('\x1bcafter');
  ours.display.leave('ended');
  expect(transcriptOf(ours.terminal)).toMatch(/before\nafter$/);
});

test("once the pane is hidden, the agent's first row is the terminal's, and the shell's output is safe above it", () => {
  const ours = assemble({ before: 'one\r\ntwo\r\n' });
  ours.print('\x1b[?1049h');
  ours.show({ paneColumns: 0 });
  ours.print('\x1b[?1049l\x1b[Hagent');
  expect(transcriptOf(ours.terminal)).toBe('one\ntwo\nagent');
});

test('questions asked while the terminal is lent wait until it is back', () => {
  const ours = assemble();
  ours.display.leave('lent');
  ours.seen.written = '';
  ours.print('text\x1b[c');
  expect(ours.seen.written).toBe('');
  ours.display.comeBack();
  ours.settle();
  expect(ours.seen.sent).toBe('\x1b[?1;2c');
  expect(ours.lines()[0]).toBe('text');
});
