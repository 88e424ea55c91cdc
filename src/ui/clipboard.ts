import type { Terminal } from '../terminal/terminal.ts';
import { counted } from '../text/wording.ts';
import { message } from './messages.ts';
import type { Message } from './view.ts';

const TMUX_TIMEOUT_MS = 2000;

/** Resolves to `system` when the copy is certain. Whether a terminal obeys OSC 52 cannot be known. */
export async function copyText(text: string, terminal: Pick<Terminal, 'copy'>): Promise<'system' | 'terminal'> {
  terminal.copy(text);
  if (process.env.TMUX) await copyThroughTmux(text);
  // Over SSH the system's clipboard is the far machine's.
  if (process.env.SSH_CONNECTION) return 'terminal';
  try {
    await (await import('clipboardy')).default.write(text);
    return 'system';
  } catch {
    return 'terminal';
  }
}

export async function copyAndTell(text: string, terminal: Pick<Terminal, 'copy'>): Promise<Message> {
  const way = (await copyText(text, terminal)) === 'system' ? '' : ' through the terminal (OSC 52)';
  return message('good', `Copied ${counted(text.length, 'character')}${way}.`);
}

/** By default tmux ignores a program's OSC 52, but sends its own for a buffer that it is asked to. */
async function copyThroughTmux(text: string): Promise<void> {
  const { execa } = await import('execa');
  await execa('tmux', ['load-buffer', '-w', '-'], { input: text, reject: false, timeout: TMUX_TIMEOUT_MS });
}
