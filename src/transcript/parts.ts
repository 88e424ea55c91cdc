import { takeEnclosed } from '../text/enclosed.ts';
import { characterBoundary } from '../text/shorten.ts';

const PART_START = /\[handoff (\w+), part (\d+) of (\d+); read the parts in order\]\n/g;
const PART_END = /\n\[end of (\w+) part (\d+)\]/g;

export interface Part {
  id: string;
  number: number;
  count: number;
  body: string;
}

function labelled({ id, number, count, body }: Part): string {
  return `[handoff ${id}, part ${number} of ${count}; read the parts in order]\n${body}\n[end of ${id} part ${number}]`;
}

/** Texts of at most `limit` characters that may arrive in any order. A handoff that fits in one is left as it is. */
export function splitIntoParts(text: string, id: string, limit: number): string[] {
  if (text.length <= limit) return [text];
  const room = limit - labelled({ id, number: text.length, count: text.length, body: '' }).length;
  if (room < 2) throw new RangeError(`A part of ${limit} characters has no room beside its label.`);
  const bodies: string[] = [];
  for (let rest = text; rest !== ''; ) {
    const end = endOfPart(rest, room);
    bodies.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return bodies.map((body, index) => labelled({ id, number: index + 1, count: bodies.length, body }));
}

/** At a line break, unless that would waste more than a tenth of the part. */
function endOfPart(text: string, room: number): number {
  if (text.length <= room) return text.length;
  const lineEnd = text.lastIndexOf('\n', room - 1) + 1;
  if (lineEnd > room * 0.9) return lineEnd;
  const splitsPair = (text.codePointAt(room - 1) ?? 0) > 0xffff;
  return characterBoundary(text, room) || (splitsPair ? room - 1 : room);
}

/** The labelled parts in a text, and the text without them. */
export function findParts(text: string): { parts: Part[]; rest: string } {
  const { found, rest } = takeEnclosed(text, PART_START, PART_END);
  const parts = found.map(({ groups: [id = '', number, count], body }) => ({
    id,
    number: Number(number),
    count: Number(count),
    body,
  }));
  return { parts, rest };
}
