import { oneLine } from '../text/plain-text.ts';
import { safeText } from '../text/redact.ts';
import { shorten } from '../text/shorten.ts';
import type { SessionEvent } from '../transcript/events.ts';
import type { Passage, Voice } from './entry.ts';

/** Ten times what a day-long session says. Past it the middle goes, and the user's own words go last. */
const MOST_CHARACTERS = 1_000_000;
const LONGEST_LABEL = 160;

export function passageText(text: string): string {
  return oneLine(text).normalize();
}

/** For text that comes from no session. Redacted while it still has its lines, since some secrets are known by them. */
export function searchable(text: string): string {
  return passageText(safeText(text));
}

export function labelFrom(text: string): string {
  return shorten(searchable(text), LONGEST_LABEL);
}

/** Gathers what is worth finding in a session, each text once. */
export class Passages {
  readonly #voices = new Map<string, Voice>();

  take(event: SessionEvent): void {
    for (const [voice, text] of passagesIn(event)) if (!this.#voices.has(text)) this.#voices.set(text, voice);
  }

  all(): Passage[] {
    const passages = Array.from(this.#voices, ([text, voice]): Passage => [voice, passageText(text)]);
    return withinLimit(passages.filter(([, text]) => text !== ''));
  }
}

function passagesIn(event: SessionEvent): Passage[] {
  switch (event.type) {
    case 'user-words':
      return [['user', event.text]];
    case 'reply':
    case 'question':
    case 'plan':
      return [['agent', event.text]];
    case 'task':
      return [['agent', [event.subject, event.detail].filter(Boolean).join(' - ')]];
    case 'task-list':
      return event.tasks.map(({ subject }) => ['agent', subject]);
    case 'command':
      return [
        ['command', event.command],
        ['error', (event.outcome === 'failed' && event.output) || ''],
      ];
    case 'job-start':
      return [['command', event.description]];
    case 'service-call':
      return [['command', `${event.name} ${event.input}`]];
    case 'edit-failed':
      return [['error', `${event.path}: ${event.reason}`]];
    case 'file-read':
      return [['command', `read ${event.path}`]];
    default:
      return [];
  }
}

function withinLimit(passages: Passage[]): Passage[] {
  if (passages.reduce((sum, [, text]) => sum + text.length, 0) <= MOST_CHARACTERS) return passages;
  const claims = passages.map((passage, index) => {
    const fromAnEnd = Math.min(index, passages.length - 1 - index);
    return { passage, turn: fromAnEnd + (passage[0] === 'user' ? 0 : passages.length) };
  });
  const kept = new Set<Passage>();
  let room = MOST_CHARACTERS;
  for (const { passage } of claims.sort((a, b) => a.turn - b.turn)) {
    room -= passage[1].length;
    if (room < 0) break;
    kept.add(passage);
  }
  return passages.filter((passage) => kept.has(passage));
}
