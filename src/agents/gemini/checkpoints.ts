// Gemini replaces its conversation in place only when it loads a checkpoint, which is a file beside its sessions.

import { randomBytes } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, orUndefined } from '../../platform/failure.ts';
import { type JsonObject, objectsIn, parseObject, stringIn } from '../../platform/json.ts';
import { waitUntil } from '../../platform/wait-until.ts';
import { replaceFile } from '../../store/files.ts';
import { hasLoadedAfter, sessionContextOf, sizeOf } from './transcript/landmarks.ts';
import { CONTEXT_OPENING, HANDOFF_TAKEN } from './transcript/messages.ts';

/** Gemini's own messages, as it sends them to its model. */
export type History = JsonObject[];

/** Has Gemini run a slash command. */
type Run = (command: string) => Promise<void>;

const PATIENCE_MS = 10_000;

const said = (role: 'user' | 'model', text: string): JsonObject => ({ role, parts: [{ text }] });

export function historyOfHandoff(text: string, instructions?: string): History {
  const parts = (instructions ? [text, instructions] : [text]).map((each) => ({ text: each }));
  return [{ role: 'user', parts }, said('model', HANDOFF_TAKEN)];
}

/** The conversation as it is now, without its session context. */
export function saveHistory(transcript: string, run: Run): Promise<History> {
  return withCheckpoint(transcript, async (tag, path) => {
    let history: History = [];
    await run(`/resume save ${tag}`);
    const isWritten = (): boolean => {
      history = objectsIn(orUndefined(() => parseObject(readFileSync(path, 'utf8')))?.history);
      return history.length > 0;
    };
    if (!(await waitUntil(isWritten, AbortSignal.timeout(PATIENCE_MS))))
      throw new Failure('Gemini CLI did not save its conversation.');
    const ownParts = ({ parts }: JsonObject): JsonObject[] =>
      objectsIn(parts).filter(({ text }) => !stringIn(text).startsWith(CONTEXT_OPENING));
    return history.map((message) => ({ ...message, parts: ownParts(message) })).filter(({ parts }) => parts.length > 0);
  });
}

/** Puts this in the conversation's place, after the session context, which holds the project's GEMINI.md. */
export function loadHistory(transcript: string, history: History, run: Run): Promise<void> {
  return withCheckpoint(transcript, async (tag, path) => {
    // Gemini joins messages of one role, and at a resume it drops the whole of one that begins with the context.
    const reply = history[0]?.role === 'user' ? [said('model', 'Ready.')] : [];
    const opening = [said('user', await sessionContextOf(transcript)), ...reply];
    replaceFile(path, JSON.stringify({ history: [...opening, ...history] }), { fsync: false });
    const size = sizeOf(transcript);
    await run(`/resume load ${tag}`);
    if (!(await waitUntil(() => hasLoadedAfter(transcript, size), AbortSignal.timeout(PATIENCE_MS))))
      throw new Failure('Gemini CLI did not load the conversation.');
  });
}

async function withCheckpoint<Result>(
  transcript: string,
  use: (tag: string, path: string) => Promise<Result>,
): Promise<Result> {
  const tag = `handoff-${randomBytes(4).toString('hex')}`;
  const path = join(transcript, '..', '..', `checkpoint-${tag}.json`);
  const remove = (): void => rmSync(path, { force: true });
  process.once('exit', remove);
  try {
    return await use(tag, path);
  } finally {
    process.off('exit', remove);
    remove();
  }
}
