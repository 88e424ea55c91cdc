import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { directories } from '../../../platform/directories.ts';
import { orUndefined } from '../../../platform/failure.ts';
import { replaceFile } from '../../../store/files.ts';
import { labelOf } from '../../../ui/keys.ts';
import { message } from '../../../ui/messages.ts';
import type { SessionContext } from '../live/session-context.ts';

/** Says what this is, at the first launch only, and until the conversation has begun. */
export function introduce({ messages, live, settings }: SessionContext): void {
  const mark = join(directories.data, 'introduced');
  if (existsSync(mark)) return;
  const said = message(
    'plain',
    `/compact now lets you choose what survives. ${labelOf(settings.hotkey)} opens the pane.`,
  );
  messages.say(said);
  live.once('begun', () => messages.latest === said && messages.say(undefined));
  // If this fails, it is said again next time.
  orUndefined(() => replaceFile(mark, '', { fsync: false }));
}
