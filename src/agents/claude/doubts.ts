// Reasons not to replace a conversation that only Claude Code gives.
import { parseObject, stringIn } from '../../platform/json.ts';
import { waitUntil } from '../../platform/wait-until.ts';
import { safeText } from '../../secrets/redact.ts';
import { shorten } from '../../text/shorten.ts';
import { fileHolds, lastLineWith } from '../../transcript/jsonl/search-backwards.ts';
import { HOOK_VARIABLES } from '../hooks/hook-protocol.ts';
import { FLUSH_TIMEOUT_MS } from '../link/doubt.ts';
import { holdsAll } from './transcript/branches.ts';

const BLOCKED = '"content":"<local-command-stderr>Compaction blocked by PreCompact hook: ';
const LONGEST_REASON = 200;

/** As after a full disk, or when the file was deleted in mid-session. */
export async function gapIn(transcript: string, replyIds: readonly string[]): Promise<string | undefined> {
  const isWhole = await holdsAll(transcript, replyIds).catch(() => false);
  return isWhole ? undefined : 'The transcript lacks a part of this conversation.';
}

/** Hooks run side by side, so only the record of the /compact that ours blocked says whether another did too. */
export async function blockByUser(transcript: string, turnId: string): Promise<string | undefined> {
  const isRecorded = (): Promise<boolean> => fileHolds(transcript, `"promptId":"${turnId}"`).catch(() => true);
  if (!(await waitUntil(isRecorded, AbortSignal.timeout(FLUSH_TIMEOUT_MS)))) return undefined;
  const rest = await lastLineWith(transcript, BLOCKED).catch(() => undefined);
  const blocks = stringIn(parseObject(`{${rest}`)?.content)
    .replace('</local-command-stderr>', '')
    .split('\n[');
  const other = blocks.find((block) => block !== '' && !block.includes(HOOK_VARIABLES.hook));
  const reason = other?.slice(other.lastIndexOf(']: ') + ']: '.length).trim();
  return reason && `A PreCompact hook of yours objects: "${shorten(safeText(reason), LONGEST_REASON)}".`;
}
