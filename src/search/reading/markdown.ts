import { oneLine } from '../../text/plain-text.ts';
import type { Step, Turn } from './turns.ts';

export function markdownOf(turns: readonly Turn[]): string {
  return turns
    .map(({ number, steps }) => [`## Turn ${number}`, ...steps.map(markdownOfStep)].join('\n\n'))
    .join('\n\n');
}

/** What a tool gave is fenced, so that it cannot pass for anybody's words. */
export function markdownOfStep(step: Step): string {
  const { kind, head, text } = step;
  const notes = [
    step.failed && (step.exitCode === undefined ? 'failed' : `exit ${step.exitCode}`),
    step.isUndone && 'taken back',
    step.isShortened && (text === '' ? 'not kept' : 'shortened'),
  ];
  const label = (name: string, ...more: string[]): string => {
    const remarks = [...more, ...notes].filter(Boolean).join(', ');
    return `**${oneLine(name)}**${remarks && ` (${oneLine(remarks)})`}`;
  };
  switch (kind) {
    case 'user':
    case 'reply':
      return `${label(kind === 'user' ? 'User' : 'Agent', head)}\n\n${text}`.trimEnd();
    case 'command':
      return `${label('Command')}\n${fenced(`$ ${head}\n${text}`, 'console')}`;
    case 'tool':
      return `${label('Tool')}\n${fenced(`${head}\n${text}`)}`;
    default:
      return text === ''
        ? label(head)
        : `${label(head)}\n${fenced(text, kind === 'edit' && !step.failed ? 'diff' : '')}`;
  }
}

function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}
