// Which session the terminal shows, when no hook says so. It fills the pane, and nothing is replaced on its word.

import { stringIn } from '../../platform/json.ts';
import { lastLineWith } from '../../transcript/jsonl/search-backwards.ts';
import type { SessionInfo } from '../../transcript/session-source.ts';
import { valuesOf } from './arguments.ts';
import { sessionsIn } from './transcript/format.ts';

const PROMPT_RECORD = '"type":"user","content":[{"text":';
/** Enough to tell two terminals' prompts apart. A long paste shows in the box only as a label. */
const COMPARED = /^[^[@]{0,40}/;

/** The session that a launch reopens, where the command line says which. */
export async function sessionResumedBy(args: readonly string[]): Promise<SessionInfo | undefined> {
  const [wanted] = valuesOf(args, '-r', '--resume');
  return wanted ? (await sessionsIn(process.cwd())).find(({ id }) => id === wanted) : undefined;
}

/** The one session here whose last prompt was written since `time` and holds what was typed, less its white space. */
export async function sessionPromptedWith(typed: string, time: number): Promise<SessionInfo | undefined> {
  const wanted = JSON.stringify(stringIn(COMPARED.exec(typed)?.[0])).slice(1, -1);
  const found: SessionInfo[] = [];
  for (const session of (await sessionsIn(process.cwd())).filter(({ modifiedAt }) => modifiedAt >= time)) {
    const record = await lastLineWith(session.location, PROMPT_RECORD).catch(() => undefined);
    if (record?.replace(/\s|\\[nt]/g, '').includes(wanted)) found.push(session);
  }
  return found.length === 1 ? found[0] : undefined;
}
