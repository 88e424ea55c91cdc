import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { HandoffOrigin } from '../handoff/model.ts';
import type { Settings } from '../settings/definitions.ts';
import { isForgotten } from '../store/exclusion-log.ts';
import { fileNameFor, folderNameFor, replaceFile } from '../store/files.ts';

const FORMAT_VERSION = 1;
/** Ends each file, and tells ours from another tool's in the same folder. */
const ROLLING_MARK = '<!-- handoff-tui format';

export type RollingPlaces = Pick<Settings, 'root' | 'codexHandoverDir'>;
export type Occasion = 'manual' | 'auto' | 'clear' | 'exit';

export function rollingFolders({ root, codexHandoverDir }: RollingPlaces): string[] {
  return [join(root, 'Handoffs'), ...(codexHandoverDir === 'auto' ? [] : [codexHandoverDir])];
}

/** Where a session's whole handoff is kept, with all that the budget left out. Each handoff replaces the last. */
export function rollingHandoffPath(places: RollingPlaces, { agent, directory, sessionId }: HandoffOrigin): string {
  const [ours = '', codexHandovers] = rollingFolders(places);
  const [folder, stem] = agent === 'Codex' && codexHandovers ? [codexHandovers, 'handover'] : [ours, 'handoff'];
  return join(folder, folderNameFor(directory), `${stem}-${fileNameFor(sessionId)}.md`);
}

export const latestIn = (root: string): { text: string; pointer: string } => ({
  text: join(root, 'latest-handoff.md'),
  pointer: join(root, 'latest-handoff.json'),
});

const contentOf = (path: string): Promise<string> => readFile(path, 'utf8').catch(() => '');

export async function isRollingHandoff(path: string): Promise<boolean> {
  return (await contentOf(path)).includes(`\n${ROLLING_MARK}`);
}

export function writeRollingHandoff(places: RollingPlaces, origin: HandoffOrigin, text: string, why: Occasion): void {
  if (isForgotten(origin.sessionId)) return;
  const path = rollingHandoffPath(places, origin);
  const content = `${text}\n\n${ROLLING_MARK} ${FORMAT_VERSION} -->\n`;
  const pointer = {
    version: FORMAT_VERSION,
    generated_at: new Date().toISOString(),
    trigger: why,
    session_id: origin.sessionId,
    cwd: origin.directory,
    handoff_file: path,
  };
  replaceFile(path, content);
  replaceFile(latestIn(places.root).text, content);
  replaceFile(latestIn(places.root).pointer, `${JSON.stringify(pointer, null, 2)}\n`);
}
