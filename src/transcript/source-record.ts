import { Failure } from '../platform/failure.ts';
import { isObject } from '../platform/json.ts';
import type { KnownSecrets } from '../secrets/known-secrets.ts';
import { plainText } from '../text/plain-text.ts';
import { shorten } from '../text/shorten.ts';
import type { SourcePointer } from './events.ts';
import { excerpt } from './excerpt.ts';
import { learnSecrets, sourceOf } from './open-session.ts';
import type { SessionSource } from './session-source.ts';
import { unreadable } from './unreadable.ts';

const LONGEST_STRING = 4000;
const LONGEST_RECORD = 40_000;
const DEEPEST_LEVEL = 20;

/** The record that an item came from, laid out for reading. */
export async function readSourceRecord(pointer: SourcePointer, sources: readonly SessionSource[]): Promise<string> {
  const { transcript, offset } = pointer;
  const records = await sourceOf(transcript, sources)
    .then((source) => source.recordsAt(pointer))
    .catch((error: unknown) => Promise.reject(unreadable(transcript, error)));
  if (records.length === 0) {
    throw new Failure(`${transcript} has no record at ${offset}: it has been rewritten since it was read.`);
  }
  const secrets = await learnSecrets(transcript, sources);
  const text = records.map((record) => layOut(record, 0, secrets).trim()).join('\n\n');
  // Redacted once more as a whole, since a key's name can be all that marks its value as a secret.
  return shorten(secrets.redact(plainText(text)), LONGEST_RECORD);
}

/** Like YAML rather than JSON, so that a prompt or a patch shows with its own line breaks. */
function layOut(value: unknown, depth: number, secrets: KnownSecrets): string {
  const lineStart = `\n${'  '.repeat(depth)}`;
  if (typeof value === 'string') {
    const text = excerpt(value, LONGEST_STRING, secrets);
    return text.includes('\n') ? `\n${text}`.replaceAll('\n', lineStart) : ` ${text}`;
  }
  if (!isObject(value) && !Array.isArray(value)) return ` ${value}`;
  if (depth > DEEPEST_LEVEL) return ' …';
  const fields = Object.entries(value).map(([key, field]) => `${lineStart}${key}:${layOut(field, depth + 1, secrets)}`);
  return fields.join('') || ` ${JSON.stringify(value)}`;
}
