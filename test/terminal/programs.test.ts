// Real programs, through the built product.
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { KEY } from '../rig/screen.ts';
import { agentColumnsOf, asShellText, LAYOUTS, open, scratchFolder, withPuppet, wrapped } from './support/hosted.ts';
import { anyOutput, SEED } from './support/random-output.ts';
import { AGENT_SIZE, expectSameThroughProduct, record } from './support/replay.ts';

function sourceFile() {
  const path = join(scratchFolder(), 'cart.js');
  const line = (number) =>
    `const item${number} = { name: '漢字 🙂 é', price: ${number} };\t// ${'note '.repeat(number % 19)}`;
  writeFileSync(path, Array.from({ length: 300 }, (_, number) => line(number)).join('\n'));
  return path;
}

async function play(screen, steps) {
  const recording = record(screen);
  for (const [keys, outcome] of steps) {
    screen.press(keys);
    await screen.shows(outcome);
    recording.mark();
  }
  return recording;
}

const withProgram = (name) => test.runIf(which.sync(name, { nothrow: true }));

withProgram('vim')('vim looks the same through the product as in a bare terminal', async () => {
  const vim = ['vim', '-u', 'NONE', '-N', '-n', '-i', 'NONE', '-c', 'syntax on | set number cursorline hlsearch'];
  const recording = await play(open([...vim, sourceFile()], AGENT_SIZE), [
    ['', 'item3 '],
    ['\x04\x04', 'item25 '],
    [':vsplit\r/item200\r', 'item200 '],
    ['\x19\x19\x19Oadded here', '-- INSERT --'],
    ['\x0f:only!\r at last', 'added here at last'],
  ]);
  await expectSameThroughProduct(recording);
});

withProgram('less')('less looks the same through the product as in a bare terminal', async () => {
  const recording = await play(open(['less', sourceFile()], AGENT_SIZE), [
    ['', 'item3 '],
    ['/item15[0-9]\r', 'item155 '],
    ['kkk', 'item149 '],
    ['G', '(END)'],
  ]);
  await expectSameThroughProduct(recording);
});

test('random output looks the same through the product as in a bare terminal', async () => {
  const scenes = fc.sample(fc.array(anyOutput, { minLength: 150, maxLength: 150 }), { seed: SEED.seed, numRuns: 12 });
  await expectSameThroughProduct({ scenes: scenes.map((pieces) => `${pieces.join('')}\x1b[?2026lend`) });
});

describe.each(LAYOUTS)('with the pane %s', (_, size) => {
  test('a paste of a megabyte arrives intact', async () => {
    const { screen, puppet } = await withPuppet((command) => open(wrapped(...command), size));
    puppet.print('\x1b[?2004hReady');
    await screen.shows('Ready');
    const text = randomBytes(600_000).toString('base64').replaceAll('A', `漢🙂\r${KEY.hotkey}\x1b[A`.repeat(2));
    expect(Buffer.byteLength(text)).toBeGreaterThan(1_000_000);
    screen.paste(text);
    await screen.until(() => puppet.typed.endsWith('\x1b[201~'));
    expect(puppet.typed === `\x1b[200~${text}\x1b[201~`).toBe(true);
  });

  test('a bare line feed keeps its column', async () => {
    const { screen, puppet } = await withPuppet((command) => open(wrapped(...command), size));
    puppet.print('one\ntwo');
    await screen.shows(/^one.*\n {3}two/);
  });
});

test('after a storm of resizes, a program fills exactly the room it has', async () => {
  const screen = open(wrapped('less', '-S', sourceFile()));
  await screen.shows('Handoff');
  for (const [columns, rows] of [
    [400, 120],
    [20, 5],
    [130, 30],
  ]) {
    for (let step = 0; step < 12; step++) {
      screen.resize(20 + ((step * 97) % 380), 5 + ((step * 31) % 115));
      await new Promise(setImmediate);
    }
    screen.resize(columns, rows);
    await screen.until(() => {
      const { lines } = screen;
      const isListed = lines.slice(0, -1).every((line, row) => line.startsWith(`const item${row} `));
      const bordered = lines.filter((line) => /[╮│╯]$/.test(line)).length;
      return isListed && bordered === (columns < 100 ? 0 : rows) && screen.text.split('╭').length <= 2;
    });
  }
});

withProgram('tmux')('inside tmux the pane, the hotkey, the mouse and the scrollback all work', async () => {
  const tmux = ['tmux', '-S', join(scratchFolder(), 'tmux'), '-f', '/dev/null'];
  const ask = (...args) => execa(tmux[0], [...tmux.slice(1), ...args], { reject: false });
  const { screen, puppet } = await withPuppet((command) =>
    open([...tmux, 'new', `${asShellText(wrapped(...command))}; echo ended; read _`]),
  );
  onTestFinished(() => ask('kill-server'));
  const lines = Array.from({ length: 60 }, (_, line) => `line ${line} 漢字`);
  puppet.print(`\x1b[?1000;1006h${lines.join('\r\n')}\r\n`);
  await screen.shows('line 59');
  await screen.until(() => agentColumnsOf(screen) < 120 && screen.changedModes().includes('?1006'));
  screen.press('\x1b[<0;3;2M');
  await screen.until(() => puppet.typed === '\x1b[<0;3;2M');
  screen.press(KEY.hotkey);
  await screen.shows('? keys');
  screen.press('z');
  await screen.hides('╭─ Handoff');
  screen.press(KEY.hotkey);
  await screen.shows('╭─ Handoff');
  puppet.quit();
  await screen.shows('ended');
  expect((await ask('capture-pane', '-p', '-S', '-')).stdout.trim().split('\n')).toEqual([...lines, 'ended']);
});
