import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Failure } from '../../platform/failure.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { decodeText } from '../../text/decode-text.ts';

const COMMAND_NOT_FOUND = 127;

/** Resolves to the text as the user saved it in their own editor. */
export async function editExternally(text: string, terminal: Pick<Terminal, 'lend'>): Promise<string> {
  const { execa } = await import('execa');
  const isWindows = process.platform === 'win32';
  const editor = process.env.VISUAL || process.env.EDITOR || (isWindows ? 'notepad' : 'vi');
  const folder = await mkdtemp(join(tmpdir(), 'handoff-edit-'));
  const file = join(folder, 'handoff.md');
  try {
    await writeFile(file, `${text}\n`);
    // As for git, the variable is shell text and may hold arguments. The path goes by the environment, to stay text.
    const command = `${editor} ${isWindows ? '"%HANDOFF_FILE%"' : '"$HANDOFF_FILE"'}`;
    const { exitCode } = await terminal.lend(() =>
      execa(command, { shell: true, stdio: 'inherit', env: { HANDOFF_FILE: file }, reject: false }),
    );
    if (exitCode === COMMAND_NOT_FOUND) throw new Failure(`Cannot run "${editor}". Set $VISUAL or $EDITOR.`);
    if (exitCode !== 0) throw new Failure(`"${editor}" failed, so nothing was changed.`);
    return decodeText(await readFile(file));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
