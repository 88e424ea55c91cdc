import { AGENTS } from '../../../agents/registry.ts';
import type { Program } from './program.ts';

const NAME = 'handoff-tui';

/** An agent's last words say how to resume it, bare. With our name in front, that command resumes it under us. */
export function resumingWithUs(line: string, { name, isAgent }: Pick<Program, 'name' | 'isAgent'>): string {
  const agent = AGENTS.find((candidate) => isAgent && candidate.name === name);
  if (!agent) return line;
  const words = line.split(' ');
  const at = words.indexOf(agent.id);
  const [resume = ''] = agent.resumeArguments('');
  const spellings = resume.startsWith('--') ? [resume, resume.slice(1, 3)] : [resume];
  if (at < 0 || words[at - 1] === NAME || !spellings.some((word) => words.includes(word, at))) return line;
  // In a frame, the room for our name comes out of the padding.
  const command = words
    .slice(at)
    .join(' ')
    .replace(' '.repeat(`${NAME}  `.length), ' ');
  return [...words.slice(0, at), NAME, command].join(' ');
}
