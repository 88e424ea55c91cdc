import { stagesOf } from '../handoff/facts/shell.ts';
import { safeText } from '../secrets/redact.ts';
import { oneLine } from '../text/plain-text.ts';
import { shorten } from '../text/shorten.ts';
import type { Passage, Voice } from './entry.ts';
import type { Match, Step } from './reading/turns.ts';
import type { RecordedTurn } from './record/turn-record.ts';

/** Ten times what a day-long session says, and what its tools print. Past them the middle goes. */
const MOST_CHARACTERS = { said: 1_000_000, printed: 3_000_000 };
const LONGEST_LABEL = 160;
/** Past this, a command is mostly a file that it writes. */
const LONGEST_CALL = 2000;
const PRINTS_FILES = new Set(['cat', 'sed', 'nl', 'head', 'tail', 'bat', 'gc', 'get-content']);
const MAY_PRINT_FILES = new RegExp(`\\b(?:${[...PRINTS_FILES].join('|')}) `, 'i');
/** What is read from these is some command's output. */
const LOG_FILE = /\.(?:log|out|output)$/;
const OWN_LOOK_UP = /\bhandoff-tui (?:recall|transcript|search)\b/;

export function passageText(text: string): string {
  return text.normalize();
}

/** For text that comes from no session. Redacted while it still has its lines, since some secrets are known by them. */
export function searchable(text: string): string {
  return passageText(oneLine(safeText(text)));
}

export function labelFrom(text: string): string {
  return shorten(searchable(text), LONGEST_LABEL);
}

/** What is worth finding in some turns. Of steps that repeat each other, the last stands for all. */
export function passagesOfTurns(turns: Iterable<RecordedTurn>, { withFiles }: { withFiles: boolean }): Passage[] {
  const distinct = new Map<string, Passage[]>();
  for (const { number: turn, steps } of turns) {
    for (const [index, step] of steps.entries()) {
      const parts = partsOf(step, withFiles).filter(({ text }) => text.trim() !== '');
      const passages = parts.map(({ voice, text, part }) => {
        return { voice, text: passageText(text), place: step.isUndone ? undefined : { turn, step: index, part } };
      });
      const key = JSON.stringify([step.isUndone, parts]);
      distinct.delete(key);
      distinct.set(key, passages);
    }
  }
  return [...distinct.values()].flat();
}

function partsOf(step: Step, withFiles: boolean): { voice: Voice; text: string; part: Match['part'] }[] {
  const { kind, head, text, failed } = step;
  if (kind === 'compaction' || kind === 'note' || (kind === 'command' && OWN_LOOK_UP.test(head))) return [];
  if (kind === 'user' || kind === 'reply') return [{ voice: kind === 'user' ? 'user' : 'agent', text, part: 'text' }];
  const call = { voice: 'command', text: shorten(head, LONGEST_CALL), part: 'head' } as const;
  const isOfFile = kind === 'read' || kind === 'edit' || (kind === 'command' && !withFiles && printsFiles(head));
  return isOfFile && !failed ? [call] : [call, { voice: failed ? 'error' : 'output', text, part: 'text' }];
}

/** How an agent that has no tool for it reads a file. */
function printsFiles(command: string): boolean {
  if (!MAY_PRINT_FILES.test(command)) return false;
  const stages = stagesOf(command);
  const printsSource = ({ program, args }: (typeof stages)[number]): boolean =>
    PRINTS_FILES.has(program.toLowerCase()) && !args.some((argument) => LOG_FILE.test(argument));
  return stages.length > 0 && stages.every(printsSource);
}

/** The user's own words go last. */
export function withinLimit(passages: readonly Passage[]): Passage[] {
  const room = { ...MOST_CHARACTERS };
  const claims = passages.map((passage, index) => {
    const fromAnEnd = Math.min(index, passages.length - 1 - index);
    return { passage, turn: fromAnEnd + (passage.voice === 'user' ? 0 : passages.length) };
  });
  const kept = new Set<Passage>();
  for (const { passage } of claims.sort((a, b) => a.turn - b.turn)) {
    const share = passage.voice === 'output' || passage.voice === 'error' ? 'printed' : 'said';
    room[share] -= passage.text.length;
    if (room[share] >= 0) kept.add(passage);
  }
  return passages.filter((passage) => kept.has(passage));
}
