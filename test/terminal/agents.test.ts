// The real agents, in both of their renderers. Recordings are made here and now, so they follow the pinned versions.
import { describe, expect, test } from 'vitest';
import { longIf } from '../rig/long.ts';
import { KEY } from '../rig/screen.ts';
import { AGENT_BINARIES, CLI, createWorld } from '../rig/world.ts';
import { transcriptOf } from './support/emulated.ts';
import { agentColumnsOf, asShellText, observe } from './support/hosted.ts';
import { AGENT_SIZE, expectSameThroughProduct, record } from './support/replay.ts';

const STEPS = Array.from(
  { length: 40 },
  (_, step) => `- Step ${step}: **round** \`prices\` 漢字 🙂 [docs](https://example.com/${step})`,
);
const REPLY = `${STEPS.join('\n')}\n\n\`\`\`js\nconst total = 1;\n\`\`\`\n\nAll listed.`;
const SHIFT_ENTER = '\x1b[13;2u';
const CTRL_Z = '\x1b[122;5u';
const KITTY_HOTKEY = '\x1b[92;5u';

describe.each([
  { agent: 'claude', renderer: 'fullscreen', args: [], env: {} },
  { agent: 'claude', renderer: 'inline', args: [], env: { CLAUDE_CODE_NO_FLICKER: '0' } },
  { agent: 'codex', renderer: 'fullscreen', args: [], env: {} },
  { agent: 'codex', renderer: 'inline', args: ['--no-alt-screen'], env: {} },
])('$agent, $renderer', ({ agent, renderer, args, env }) => {
  test(
    'looks the same through the product as in a bare terminal',
    longIf(renderer === 'inline' || agent === 'codex'),
    async () => {
      const world = await createWorld(agent);
      world.model.on('List the steps', REPLY);
      const own = agent === 'codex' ? ['--no-daemon'] : [];
      const options = { ...AGENT_SIZE, env: { ...env, COLORTERM: 'truecolor', FORCE_HYPERLINK: '1' } };
      const screen = observe(world.open(`${AGENT_BINARIES}/${agent}`, [...own, ...args], options));
      const recording = record(screen);
      await screen.ready();
      recording.mark();
      await screen.converse('List the steps', 'All listed.');
      recording.mark();
      await screen.type('A draft 漢字');
      recording.mark();
      screen.pty.kill('SIGKILL');
      await expectSameThroughProduct(recording);
    },
  );

  test(
    'takes Shift+Enter, the wheel, a hidden pane, Ctrl+Z and an exit',
    longIf(renderer === 'inline' || agent === 'codex'),
    async () => {
      const world = await createWorld(agent);
      world.model.on('second line', REPLY);
      const screen = observe(
        world.open('bash', ['--norc'], { columns: 130, rows: 24, env: { ...env, PS1: 'shell> ' } }),
      );
      const isAtShell = () => screen.lines.findLast((line) => line.trim())?.trim() === 'shell>';
      const agentModes = () => screen.changedModes().filter((mode) => mode !== '?2004');
      screen.press(`${asShellText([process.execPath, CLI, agent, ...args])}\r`);
      await screen.ready();
      await screen.until(() => agentModes().some((mode) => mode.includes('keyboard')), 'the kitty protocol');

      await screen.type('first line');
      screen.press(SHIFT_ENTER);
      screen.paste('second line');
      await screen.shows('second line');
      screen.press(KEY.enter);
      expect((await world.model.hears('second line')).news).toMatch(/first line(\n|\\n)second line/);
      await screen.shows('All listed.');
      await screen.idle();

      await screen.until(() => screen.press('\x1b[<64;5;5M') ?? screen.text.includes('Step 3:'), 'the wheel to scroll');
      await screen.until(
        () => screen.press('\x1b[<65;5;5M') ?? screen.text.includes('All listed.'),
        'the wheel to return',
      );

      const suspendAndResume = async () => {
        screen.press(CTRL_Z);
        await screen.until(() => isAtShell() && screen.text.includes('Stopped'), 'the shell');
        expect(agentModes()).toEqual([]);
        screen.press('fg\r');
        await screen.until(() => agentModes().includes('?1004') && screen.promptLine, 'the agent to be back');
        // An agent may discard what is typed while it is still waking.
        await screen.until(() => screen.press('%') ?? screen.promptLine.includes('%'), 'the agent to take keys');
        screen.press(KEY.ctrlU);
        await screen.until(() => !screen.promptLine.includes('%'));
      };
      await suspendAndResume();
      screen.press(KITTY_HOTKEY);
      await screen.shows('? keys');
      screen.press('z');
      await screen.until(() => agentColumnsOf(screen) === 130, 'the pane to go');
      await suspendAndResume();

      await screen.submit('/exit');
      await screen.until(isAtShell, 'the shell');
      expect(agentModes()).toEqual([]);
      const transcript = transcriptOf(screen.terminal);
      expect(transcript).not.toContain('╭─ Handoff');
      if (renderer === 'inline') for (const step of STEPS.keys()) expect(transcript).toContain(`Step ${step}:`);
    },
  );
});
