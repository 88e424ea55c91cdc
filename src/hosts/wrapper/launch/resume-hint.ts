import { AGENTS } from '../../../agents/registry.ts';
import type { Program } from './program.ts';

/** An agent's last words say how to resume it, bare. With our name in front, that command resumes it under us. */
export function resumingWithUs(line: string, { name, isAgent }: Pick<Program, 'name' | 'isAgent'>): string {
  const agent = AGENTS.find((candidate) => isAgent && candidate.name === name);
  if (!agent) return line;
  const words = line.split(' ');
  const at = words.indexOf(agent.id);
  const resumes = at >= 0 && words[at - 1] !== 'handoff-tui' && words.includes(agent.resumeArguments('')[0] ?? '', at);
  return resumes ? words.toSpliced(at, 0, 'handoff-tui').join(' ') : line;
}
