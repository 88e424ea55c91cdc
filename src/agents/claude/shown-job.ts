import { ELLIPSIS } from '../../text/shorten.ts';
import { claudeBox } from './box-shape.ts';
import type { ClaudeState } from './state-file.ts';

/**
 * Which job a terminal shows whose own conversation has gone to the background. Other terminals show jobs too, so it is
 * told by the name on the prompt box. In any doubt it is none.
 */
export function shownJob(
  watched: readonly ClaudeState[],
  lines: readonly string[],
  known: { parkedJobId: string; lastShown?: number },
): ClaudeState | undefined {
  const box = claudeBox.locate(lines);
  const label = box && lines[box.top - 1]?.replaceAll('─', '').replace(ELLIPSIS, '').trim();
  const fitting = watched.filter(({ name }) => !label || name?.startsWith(label));
  const named = label ? fitting.filter(({ name }) => name === label) : [];
  const candidates = named.length > 0 ? named : fitting;
  if (label && candidates.length === 1) return candidates[0];
  // A dialog hides the box, and a job may have no name or another's.
  return (
    candidates.find(({ pid }) => pid === known.lastShown) ?? candidates.find(({ jobId }) => jobId === known.parkedJobId)
  );
}
