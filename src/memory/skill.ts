import { readFileSync } from 'node:fs';
import which from 'which';
import { installedPath } from '../platform/installation.ts';
import { shellWord } from '../text/shell-word.ts';
import { FAREWELLS } from './farewell.ts';

/** For an agent that tells its model only the names of its skills. */
export const SKILL_CUE = `When the user's whole message is one of ${FAREWELLS.join(', ')}, use the session-handoff skill.`;

/** From the top of the package's files, of a plugin, and of an agent's own folder. */
export const SKILL_PATH = 'skills/session-handoff/SKILL.md';

/** The skill by which the model ends a session, with a command that works in its shell however we were installed. */
export function skillText(): string {
  const text = readFileSync(installedPath(SKILL_PATH), 'utf8');
  if (which.sync('handoff-tui', { nothrow: true })) return text;
  return text.replaceAll('handoff-tui memory', () => `node ${shellWord(installedPath('bin.cjs'))} memory`);
}

/** For an agent that cannot load a skill for one launch. */
export function skillInstructions(): string {
  return `The user is ending the session.\n\n${skillText()
    .replace(/^[\s\S]*?-->/, '')
    .trim()}`;
}
