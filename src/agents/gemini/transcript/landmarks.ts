// Quick looks at a transcript, for those who cannot wait to read it.

import { statSync } from 'node:fs';
import { parseObject, timeIn } from '../../../platform/json.ts';
import { readLines } from '../../../transcript/jsonl/read-records.ts';
import { lastLineWith } from '../../../transcript/jsonl/search-backwards.ts';
import type { Stretch } from '../../../transcript/session-source.ts';
import { CONTEXT_OPENING, SUMMARY_TAKEN } from './messages.ts';

/** A copy of this reply, as a checkpoint brings one, has more fields after its content. */
const AFTER_SUMMARY = `"type":"gemini","content":[{"text":"${SUMMARY_TAKEN}"}]}`;
const CONTEXT_CLOSING = '</session_context>';

export function sizeOf(transcript: string): number {
  return statSync(transcript, { throwIfNoEntry: false })?.size ?? 0;
}

async function lastLineIn(transcript: string, text: string, { from, to }: Stretch): Promise<string | undefined> {
  let found: string | undefined;
  for await (const { bytes, offset } of sizeOf(transcript) > from ? readLines(transcript, from) : []) {
    if (to !== undefined && offset >= to) break;
    if (bytes?.includes(text)) found = bytes.toString();
  }
  return found;
}

/** When Gemini last compressed the conversation, in milliseconds since the epoch. */
export async function lastCompression(transcript: string, within: Stretch = { from: 0 }): Promise<number | undefined> {
  return timeIn(parseObject((await lastLineIn(transcript, AFTER_SUMMARY, within)) ?? '')?.timestamp);
}

/** Loading a checkpoint ends with the removal of the messages that were there. */
export async function hasLoadedAfter(transcript: string, from: number): Promise<boolean> {
  return (await lastLineIn(transcript, '"removeIds":', { from })) !== undefined;
}

/** The message with which Gemini last opened this conversation. */
export async function sessionContextOf(transcript: string): Promise<string> {
  const line = (await lastLineWith(transcript, `"text":"${CONTEXT_OPENING}`)) ?? '';
  const end = line.indexOf(`${CONTEXT_CLOSING}"`) + CONTEXT_CLOSING.length + 1;
  const { text } = parseObject(`{${line.slice(0, end)}}`) ?? {};
  return typeof text === 'string' ? text : CONTEXT_OPENING + CONTEXT_CLOSING;
}
