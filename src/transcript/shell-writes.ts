import type { EventBody } from './events.ts';
import { editExcerpt } from './excerpt.ts';
import { absolute } from './paths.ts';

const WRITE =
  /(?:^|&& |[;\n] ?)cat +(?:>>? *["']?([\w./@:\\-]+)["']? +<<-? *["']?(\w+)["']?|<<-? *["']?(\w+)["']? +>>? *["']?([\w./@:\\-]+)["']?) *\n/g;
const TEMPORARY = /^\/(?:private\/)?(?:tmp|var|dev)\//;

/** The files that a command, which succeeded in `directory`, wrote from here-documents: edits in all but name. */
export function filesWrittenBy(command: string, directory: string): EventBody[] {
  if (!command.includes('<<')) return [];
  const changes: EventBody[] = [];
  let readTo = 0;
  let hasMoved = false;
  for (const { 0: opening, 1: before, 2: first, 3: second, 4: after, index } of command.matchAll(WRITE)) {
    if (index < readTo) continue;
    hasMoved ||= /\b(?:cd|pushd) /.test(command.slice(readTo, index));
    const end = command.indexOf(`\n${first ?? second}`, index + opening.length - 1);
    readTo = end < 0 ? command.length : end;
    const written = before ?? after ?? '';
    const path = absolute(written, directory);
    const isScratch = TEMPORARY.test(path) && !path.startsWith(`${directory}/`);
    // After a `cd`, there is no telling where a relative path leads.
    if (isScratch || (hasMoved && path !== written)) continue;
    const content = command.slice(index + opening.length, readTo);
    changes.push({
      type: 'file-change',
      path,
      change: 'updated',
      lines: editExcerpt('', content),
      diff: [{ before: '', after: content }],
    });
  }
  return changes;
}
