// The same random bytes go to a bare emulator and through the display. Nobody should be able to tell which is which.
import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { assemble, bytesOf, cut } from './support/assembly.ts';
import { cellsOf, emulated, pictureOf, transcriptOf, watchModes, writeNow } from './support/emulated.ts';
import { anyOutput, chunkLengths, flowingOutput, modeChange, SEED } from './support/random-output.ts';

beforeEach(() => void vi.useFakeTimers());

const burstsOf = (piece) =>
  fc.array(
    fc.array(piece, { maxLength: 25, size: 'max' }).map((pieces) => pieces.join('')),
    { minLength: 1, maxLength: 6 },
  );
const everyRowOf = (terminal) => cellsOf(terminal, 30, 0).join('\n').trimEnd();
const PANE = { lines: Array.from({ length: 8 }, (_, row) => `│\x1b[1mpane 漢 ${row}`) };

test("beside the pane, the agent's area matches a bare terminal cell for cell", () => {
  fc.assert(
    fc.property(burstsOf(anyOutput), chunkLengths, (bursts, lengths) => {
      const bare = emulated(30, 8);
      const ours = assemble({ columns: 42, rows: 8, paneColumns: 12 });
      ours.show({ pane: PANE });
      for (const burst of bursts) {
        writeNow(bare, burst);
        for (const piece of cut(bytesOf(burst), lengths)) ours.display.receive(piece);
        ours.settle();
        expect(pictureOf(ours.terminal, 30)).toEqual(pictureOf(bare));
        for (const [row, line] of ours.lines().entries()) expect(line).toContain(`│pane 漢 ${row}`);
      }
    }),
    SEED,
  );
});

test('a letter that an emoji off the edge has widened is blanked by the next one, as on a bare terminal', () => {
  const output = '\x1b[?7l\x1b[1;29H\x1b[31mt\x1b[m👩‍💻\x1b[32ma';
  const bare = emulated(30, 8);
  const ours = assemble({ columns: 42, rows: 8, paneColumns: 12 });
  writeNow(bare, output);
  ours.print(output);
  expect(pictureOf(ours.terminal, 30)).toEqual(pictureOf(bare));
});

test('with the pane hidden, any bytes at all pass through unchanged', () => {
  const noise = fc.uint8Array({ maxLength: 30 }).map((bytes) => Buffer.from(bytes).toString('latin1'));
  fc.assert(
    fc.property(
      fc.array(fc.oneof(anyOutput.map(bytesOf), noise), { size: 'medium' }),
      chunkLengths,
      (pieces, lengths) => {
        const ours = assemble({ paneColumns: 0 });
        const output = `${pieces.join('')}\x1b\\`;
        ours.seen.written = '';
        for (const piece of cut(output, lengths)) ours.display.receive(piece);
        expect(ours.seen.written).toBe(output);
      },
    ),
    SEED,
  );
});

test('an overlay that comes and goes, even in the middle of a sequence, leaves no trace', () => {
  // A terminal forgets its last character when it leaves a screen, and so could neither repeat it nor add to it.
  const canBeCut = (piece) => piece.startsWith('\x1b') || [...piece].length === 1;
  fc.assert(
    fc.property(fc.array(anyOutput, { maxLength: 60, size: 'max' }), chunkLengths, (pieces, lengths) => {
      const bare = emulated(30, 8);
      const ours = assemble({ columns: 30, rows: 8, paneColumns: 0 });
      // How xterm blanks the leftover half of a wide character depends on where a write begins.
      for (const piece of pieces) writeNow(bare, piece);
      const reads = pieces.flatMap((piece) => (canBeCut(piece) ? cut(bytesOf(piece), lengths) : bytesOf(piece)));
      reads.forEach((read, index) => {
        ours.display.receive(read);
        if (index % 7 === 0) ours.show({ overlay: index % 2 ? undefined : PANE });
      });
      ours.show({ overlay: undefined });
      expect(pictureOf(ours.terminal)).toEqual(pictureOf(bare));
    }),
    SEED,
  );
});

test("the scrollback ends up as it would have without us, under the shell's earlier output", () => {
  fc.assert(
    fc.property(burstsOf(flowingOutput), fc.nat(12), fc.boolean(), (bursts, shellLines, startsCovered) => {
      const before = Array.from({ length: shellLines }, (_, line) => `shell ${line}\r\n`).join('');
      const bare = emulated(30, 8);
      const ours = assemble({ columns: 30, rows: 8, paneColumns: 0, before });
      writeNow(bare, before);
      bursts.forEach((burst, index) => {
        ours.show({ notice: index % 2 === Number(startsCovered) ? undefined : 'A notice' });
        writeNow(bare, burst);
        ours.print(burst);
      });
      ours.display.leave('ended');
      expect(everyRowOf(ours.terminal)).toBe(everyRowOf(bare));
    }),
    SEED,
  );
});

test('what was printed beside the pane reaches the scrollback in its colours', () => {
  fc.assert(
    fc.property(burstsOf(flowingOutput), (bursts) => {
      const bare = emulated(30, 8);
      const ours = assemble({ columns: 42, rows: 8, paneColumns: 12 });
      ours.show({ pane: PANE });
      for (const burst of bursts) {
        writeNow(bare, burst);
        ours.print(burst);
      }
      ours.terminal.resize(30, 8);
      ours.display.leave('ended');
      expect(everyRowOf(ours.terminal)).toBe(everyRowOf(bare));
      expect(transcriptOf(ours.terminal).trim()).toBe(transcriptOf(bare).trim());
    }),
    SEED,
  );
});

test('every mode is undone on leaving, and is as the agent set it on coming back', () => {
  const step = fc.oneof({ weight: 5, arbitrary: modeChange }, fc.constantFrom(0, 12));
  fc.assert(
    fc.property(fc.array(step, { size: 'medium' }), fc.constantFrom('lent', 'suspended'), (steps, reason) => {
      const bare = emulated(42, 8);
      const bareModes = watchModes(bare);
      const ours = assemble({ columns: 42, rows: 8, paneColumns: 0 });
      for (const each of steps) {
        if (typeof each === 'string') {
          writeNow(bare, each);
          ours.print(each);
        } else {
          ours.show({ overlay: each ? PANE : undefined });
        }
      }
      ours.display.leave(reason);
      expect(ours.changedModes()).toEqual([]);
      ours.display.comeBack();
      ours.show({ overlay: undefined });
      const lasting = (modes) => modes.filter((mode) => mode !== '?2026');
      expect(lasting(ours.changedModes())).toEqual(lasting(bareModes()));
      ours.display.leave('ended');
      expect(ours.changedModes()).toEqual([]);
    }),
    SEED,
  );
});

test('after any mix of output, resizes and changes of layout, the real screen shows what the agent drew', () => {
  const size = fc.record({ columns: fc.integer({ min: 14, max: 50 }), rows: fc.integer({ min: 1, max: 12 }) });
  const noise = fc.string({ unit: fc.constantFrom(...'\x1b\x1b[[;?#(0189:@ABHJLMPSTXZbchlmrsu\n\x0e漢') });
  const step = fc.oneof(
    { weight: 8, arbitrary: fc.oneof(anyOutput, modeChange, noise, fc.constantFrom('\x1bc', '\x1b[3J', '\n\n\n')) },
    size,
    fc.constantFrom(0, 12),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 80, size: 'max' }), (steps) => {
      const ours = assemble({ columns: 42, rows: 8, paneColumns: 12 });
      for (const each of [...steps, '\x18', 12]) {
        if (typeof each === 'string') ours.print(each);
        if (typeof each === 'number') ours.show({ paneColumns: each });
        if (typeof each === 'object') {
          ours.terminal.resize(each.columns, each.rows);
          ours.display.resize(each, ours.display.compositor.layers);
        }
      }
      ours.settle();
      const drawn = ours.display.emulator.current.terminal;
      expect(cellsOf(ours.terminal, drawn.cols)).toEqual(cellsOf(drawn));
      ours.display.leave('ended');
    }),
    SEED,
  );
});
