import type { EventOf } from '../../transcript/events.ts';

/** With the largest handoff, as much as the hooks of a session's start and of its first prompt can carry. */
const MOST_CHARACTERS = 55_000;
/** The mod knows the message by this. */
const HEADING = '# Instructions kept across the handoff';
const PREFACE =
  'These were in force before the handoff, and still are. They are no new request: do not run a skill again, or repeat its set-up.';
const LABELS = { skill: 'Skill', file: 'Instructions in', plan: 'The plan in' };

export type Instructions = Pick<EventOf<'instructions'>, 'kind' | 'name' | 'text'>;

/** Each once, as it was last loaded. The latest have the first claim to room, and the rest are named. */
export function renderInstructions(loaded: readonly Instructions[]): string | undefined {
  const latestFirst = loaded
    .toReversed()
    .filter(
      ({ kind, name, text }, index, all) =>
        text && index === all.findIndex((other) => other.kind === kind && other.name === name),
    );
  let room = MOST_CHARACTERS;
  const sections = latestFirst.map(({ kind, name, text }) => {
    const fits = text.length <= room;
    if (fits) room -= text.length;
    return `## ${LABELS[kind]} ${name}\n${fits ? text.trim() : 'Left out for room. Load it again if you need it.'}`;
  });
  return sections.length > 0 ? [HEADING, PREFACE, ...sections.reverse()].join('\n\n') : undefined;
}
