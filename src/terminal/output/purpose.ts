import { type Bytes, decodeUtf8 } from '../../text/bytes.ts';

/** Where a notable sequence of the agent's goes while we compose the screen. */
export type Purpose =
  /** To the emulator. */
  | 'emulated'
  /** To the real terminal: a question, a title, a notification, the clipboard, the bell. */
  | 'forwarded'
  /** To the real terminal, with its cursor put where the agent's is. */
  | 'forwarded-at-cursor'
  /** Nowhere: it would paint pixels or giant text that no later frame could take away. */
  | 'dropped';

/** Each pattern is matched after the sequence's Esc; the first that fits decides. */
const PURPOSES: [RegExp, Purpose][] = [
  [/^\[\??6n|^_G/, 'forwarded-at-cursor'],
  [/^\[(?:.*(?:[cnt]|\$p)|>\d*q|\?u|\?\d+m|\?[\d;]+S)$/, 'forwarded'],
  [/^[[=>c]|^\]8;/, 'emulated'],
  [/^P[\d;]*q|^\](?:66;|1337;(?:Multipart)?File)/, 'dropped'],
];

export function purposeOf(sequence: Bytes): Purpose {
  const body = sequence.slice(1);
  return PURPOSES.find(([pattern]) => pattern.test(body))?.[1] ?? 'forwarded';
}

export function asksCursorPosition(sequence: Bytes): boolean {
  return sequence.slice(1) === '[6n';
}

/** Splits an operating system command into its number and what follows it. */
export function commandOf(sequence: Bytes): { number: number; text: Bytes } | undefined {
  const [head, number] = /^.\](\d+);?/.exec(sequence) ?? [];
  if (head === undefined) return undefined;
  return { number: Number(number), text: sequence.slice(head.length, sequence.endsWith('\\') ? -2 : -1) };
}

export const STATUS_COMMAND = 7501;

/** Reads the fields of a status report, `state=blocked:app=codex`. A query has none. */
export function statusOf(sequence: Bytes): Record<string, string> | undefined {
  const command = commandOf(sequence);
  if (command?.number !== STATUS_COMMAND) return undefined;
  const fields = [...decodeUtf8(command.text).matchAll(/(?<![^:=])([^:=]+)=([^:]*)/g)];
  return fields.length > 0 ? Object.fromEntries(fields.map(([, name, value]) => [name, value])) : undefined;
}

export function titleOf(sequence: Bytes): string | undefined {
  const command = commandOf(sequence);
  return command?.number === 0 || command?.number === 2 ? decodeUtf8(command.text) : undefined;
}
