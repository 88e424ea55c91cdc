// What teammates and other sessions send. It is filed as the user's, and is a report.
import { parseObject, stringIn } from '../../../platform/json.ts';
import { takeEnclosed } from '../../../text/enclosed.ts';
import type { RecordEvent } from '../../../transcript/jsonl/jsonl-format.ts';
import { reportOf } from '../../../transcript/report.ts';

const FROM_PEER = /^(?:Another Claude session sent a message[^\n]*\n)?<(?:teammate|cross-session|agent)-message[\s>]/;
const MESSAGE_START = /<((?:teammate|cross-session|agent)-message)( [^<>\n]*)?>/g;
const MESSAGE_END = /<\/((?:teammate|cross-session|agent)-message)>/g;
const SENDER = / (?:teammate_id|from)="([^"]+)"/;
const FAREWELLS = ['shutdown_approved', 'teammate_terminated'];

export function isFromPeer(text: string): boolean {
  return FROM_PEER.test(text);
}

export function readPeerMessages(text: string): RecordEvent[] {
  return takeEnclosed(text, MESSAGE_START, MESSAGE_END).found.flatMap(({ groups: [, attributes = ''], body }) => {
    const sender = SENDER.exec(attributes)?.[1] ?? 'another session';
    // Claude Code itself tells of a teammate's state in JSON.
    const notice = parseObject(body);
    if (!notice?.type) return reportOf(sender, body);
    const from = stringIn(notice.from) || sender;
    const hasLeft = FAREWELLS.includes(stringIn(notice.type));
    return hasLeft ? [{ type: 'job-end', id: from, failed: false }] : reportOf(from, stringIn(notice.result));
  });
}
