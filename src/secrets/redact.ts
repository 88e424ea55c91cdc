import { plainText } from '../text/plain-text.ts';
import { KnownSecrets } from './known-secrets.ts';
import { REDACTED } from './marker.ts';

export { REDACTED };

/** Fields by which a stored record, or what it points to, is found again. */
const ADDRESS_FIELD =
  /^(?:id|sessionId|unset|transcript|earlier|path|location|directory|project|cwd|stamp|trail|record|session_id|handoff_file)$/;

/** Replaces secrets with a marker. Everything that leaves a transcript, or is typed into a handoff, comes by here. */
export function redact(text: string): string {
  return new KnownSecrets().redact(text);
}

/** Plain first, so that an escape sequence in the middle of a secret cannot hide it. */
export function safeText(text: string): string {
  return redact(plainText(text));
}

export function countMasked(text: string): number {
  return text.split(REDACTED).length - 1;
}

/** For parsed JSON that weaker rules may have let through. What is a secret in one string is masked in all. */
export function redactStored<Stored>(stored: Stored, secrets = new KnownSecrets()): Stored {
  const learnt = mapStrings(stored, (text) => secrets.learnFrom(text));
  return (secrets.count === 0 ? learnt : mapStrings(learnt, (text) => secrets.maskIn(text))) as Stored;
}

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((each) => mapStrings(each, change));
  if (typeof value !== 'object' || value === null) return value;
  const fields = Object.entries(value);
  return Object.fromEntries(
    fields.map(([name, field]) => [name, ADDRESS_FIELD.test(name) ? field : mapStrings(field, change)]),
  );
}
