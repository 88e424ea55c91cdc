import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { transcriptOf } from './support/emulated.ts';
import { asShellText, LAYOUTS, open, processesInGroup, readFrom, scratchFolder, wrapped } from './support/hosted.ts';

const EVERY_MODE =
  '\\033[>1u\\033[>5u\\033[?1049h\\033[>7u\\033[>4;2m\\033[?1;1003;1004;1006;2004;2031h\\033=\\033[5 q\\033[?25l\\033[2;9r\\033[31m';
const untidy = (then) => ['sh', '-c', `echo $$ > pid; stty raw; printf '${EVERY_MODE}Last words'; ${then}`];

/** Runs the command from a shell script that outlives it, and that notes the terminal's settings on either side. */
function fromShell(command, options) {
  const run = asShellText(['sh', '-c', 'echo $$ > host; exec "$@"', 'sh', ...command]);
  return open(['sh', '-c', `stty -g > before; ${run}; code=$?; stty -g > after; echo "ended $code"; read _`], options);
}

async function expectAllRestored(screen, code) {
  await screen.shows(`ended ${code}`);
  expect(screen.changedModes()).toEqual([]);
  expect(readFrom(screen, 'after')).toBe(readFrom(screen, 'before'));
  expect(transcriptOf(screen.terminal)).toContain('Last words');
  expect(transcriptOf(screen.terminal)).not.toContain('Handoff');
  await screen.until(async () => (await processesInGroup(Number(readFrom(screen, 'pid')))).length === 0);
}

describe.each(LAYOUTS)('with the pane %s', (_, size) => {
  test.each([
    ['exits', 'exit 3', 3],
    ['crashes', 'kill -KILL $$', 137],
  ])('all is restored when the agent %s', async (_, ending, code) => {
    await expectAllRestored(fromShell(wrapped(...untidy(ending)), size), code);
  });

  test.each([
    ['SIGTERM', 143],
    ['SIGHUP', 129],
  ])('all is restored on %s', async (signal, code) => {
    const screen = fromShell(wrapped(...untidy('sleep 600')), size);
    await screen.shows('Last words');
    process.kill(Number(readFrom(screen, 'host')), signal);
    await expectAllRestored(screen, code);
  });

  test('all is restored after an exception of ours, which can then be read', async () => {
    const fault = join(scratchFolder(), 'fault.cjs');
    writeFileSync(fault, "process.on('SIGUSR2', () => { throw new Error('A fault'); });");
    const [node, ...rest] = wrapped(...untidy('sleep 600'));
    const screen = fromShell([node, '--require', fault, ...rest], size);
    await screen.shows('Last words');
    process.kill(Number(readFrom(screen, 'host')), 'SIGUSR2');
    await expectAllRestored(screen, 1);
    expect(transcriptOf(screen.terminal)).toContain('Error: A fault');
  });

  test('the end of a burst written just before the exit is not lost', async () => {
    const screen = fromShell(wrapped('seq', '9000'), size);
    await screen.shows('ended 0');
    const lines = Array.from({ length: 9000 }, (_, line) => line + 1);
    expect(transcriptOf(screen.terminal).split('\n').slice(-900, -1)).toEqual(lines.slice(-899).map(String));
  });

  test('Ctrl+Z gives the shell a clean terminal, and fg takes it back', async () => {
    const screen = open(['bash', '--norc'], size);
    const program = ['sh', '-c', `printf '\\033[?1004h\\033[>1uReady'; read line; echo "Got $line"; read _`];
    screen.press(`${asShellText(wrapped(...program))}\r`);
    await screen.shows(/^Ready/m);
    screen.press('\x1a');
    await screen.shows(/Stopped[\s\S]*shell>/);
    expect(screen.changedModes().filter((mode) => mode !== '?2004')).toEqual([]);
    screen.press('fg\r');
    await screen.until(() => screen.changedModes().includes('?1004'));
    screen.press('back\r');
    await screen.shows('Got back');
  });
});

test.for(['TSTP', 'STOP'])(
  'a program that stops itself by SIG%s gets its answer, and the shell does not',
  async (signal, { skip }) => {
    skip(signal === 'STOP' && process.platform !== 'linux');
    const screen = open(['bash', '--norc']);
    const script = `printf 'Read%s' y; read _; stty raw; printf '\\033[c'; kill -${signal} 0; head -c 7 | tr -c '0-9?;c' .; read _`;
    screen.press(`${asShellText(wrapped('sh', '-c', script))}\r`);
    await screen.shows('Ready');
    screen.press('\r');
    await screen.shows(/Stopped[\s\S]*shell>/);
    screen.press('fg\r');
    await screen.shows('..?1;2c');
    screen.press('\n');
    await screen.shows(/\.\.\?1;2c[\s\S]*shell>/);
  },
);

test('a program that ends at once leaves no answer of a slow terminal for the shell to read', async () => {
  const screen = open(
    ['sh', '-c', `${asShellText(wrapped('true'))}; echo ended; read line; echo "read <$line>"; read _`],
    LAYOUTS[1][1],
  );
  // The first question is answered only when a second one shows that we are waiting.
  let questions = 0;
  screen.terminal.parser.registerCsiHandler({ final: 'n' }, () => {
    if (++questions === 2) screen.press('\x1b[1;1R\x1b[1;1R');
    return true;
  });
  await screen.shows('ended');
  expect(questions).toBe(2);
  screen.press('typed\r');
  await screen.shows('read <typed>');
});

test('an agent that ignores SIGTERM is killed', async () => {
  const screen = fromShell(
    wrapped('sh', '-c', `trap '' TERM HUP; echo $$ > pid; echo Last words; sleep 600`),
    LAYOUTS[0][1],
  );
  await screen.shows('Last words');
  process.kill(Number(readFrom(screen, 'host')), 'SIGTERM');
  await expectAllRestored(screen, 137);
});

test.each([
  ['its window is closed', (screen) => screen.pty.destroy()],
  ['we are killed outright', (screen) => screen.pty.kill('SIGKILL')],
])('no process remains when %s', async (_, end) => {
  const screen = open(wrapped(...untidy('sleep 600')));
  await screen.shows('Handoff');
  await screen.shows('Last words');
  const group = Number(readFrom(screen, 'pid'));
  expect(await processesInGroup(group)).not.toEqual([]);
  end(screen);
  await screen.exited;
  await screen.until(async () => (await processesInGroup(group)).length === 0);
});

test("the agent gets the user's environment, whatever the names in it", async () => {
  const env = { 'BASH_FUNC_greet%%': '() { echo hi; }', DISPLAY: ':7', COLUMNS: '120' };
  const screen = open(wrapped('env'), { ...LAYOUTS[0][1], env });
  await screen.exited;
  await screen.shows('BASH_FUNC_greet%%=() { echo hi; }');
  await screen.shows('DISPLAY=:7');
  expect(screen.text).not.toContain('COLUMNS');
});
