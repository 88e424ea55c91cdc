import type { EventOf, Replacement } from '../../transcript/events.ts';

/** What a change did, as the lines of a unified diff. */
export function diffOf({ diff, lines }: EventOf<'file-change'>): string {
  if (diff === undefined) return lines;
  return typeof diff === 'string' ? diff.trimEnd() : diff.map(hunkOf).join('\n@@\n');
}

/** An edit quotes some lines round its change, so that it can be placed. They are the hunk's context. */
function hunkOf({ before, after }: Replacement): string {
  const [old, now] = [linesIn(before), linesIn(after)];
  const shortest = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < shortest && old[start] === now[start]) start++;
  while (start + end < shortest && old.at(-1 - end) === now.at(-1 - end)) end++;
  const signed = (sign: string, lines: readonly string[]): string[] => lines.map((line) => sign + line);
  return [
    ...signed(' ', old.slice(0, start)),
    ...signed('-', old.slice(start, old.length - end)),
    ...signed('+', now.slice(start, now.length - end)),
    ...signed(' ', old.slice(old.length - end)),
  ].join('\n');
}

function linesIn(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}
