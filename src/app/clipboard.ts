import type { Terminal } from '../terminal/terminal.ts';

/** Resolves to `system` when the copy is certain. Whether a terminal obeys OSC 52 cannot be known. */
export async function copyText(text: string, terminal: Pick<Terminal, 'copy'>): Promise<'system' | 'terminal'> {
  terminal.copy(text);
  // Over SSH the system's clipboard is the far machine's.
  if (process.env.SSH_CONNECTION) return 'terminal';
  try {
    await (await import('clipboardy')).default.write(text);
    return 'system';
  } catch {
    return 'terminal';
  }
}
