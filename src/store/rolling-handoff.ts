import { join } from 'node:path';
import type { HandoffOrigin } from '../handoff/model.ts';
import { fileNameFor, folderNameFor, replaceFile } from './files.ts';

const FORMAT_VERSION = 1;

/** Where a session's whole handoff is kept, with all that the budget left out. Each handoff replaces the last. */
export function rollingHandoffPath(root: string, { directory, sessionId }: HandoffOrigin): string {
  return join(root, 'Handoffs', folderNameFor(directory), `handoff-${fileNameFor(sessionId)}.md`);
}

export function writeRollingHandoff(root: string, origin: HandoffOrigin, text: string): void {
  replaceFile(rollingHandoffPath(root, origin), `${text}\n\n<!-- handoff-tui format ${FORMAT_VERSION} -->\n`);
}
