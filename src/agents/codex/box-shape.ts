import { type BoxPlace, type BoxShape, isRule } from '../link/prompt-box.ts';

/** In a wide terminal, the Command Center stays open to the left of the thread. */
const SIDEBAR = /^ *Command Center\b[^│]*│/;

function threadIn(screen: readonly string[]): { lines: string[]; left: number } {
  const sidebar = SIDEBAR.exec(screen[0] ?? '')?.[0];
  const left = sidebar ? `${sidebar} `.length : 0;
  return { lines: screen.map((line) => line.slice(left)), left };
}

function boxIn(lines: readonly string[]): BoxPlace | undefined {
  // Earlier prompts, and the chosen line of a menu, carry the same sign.
  const signed = lines.flatMap((line, row) => (/^[›!]( |$)/.test(line) ? [row] : []));
  const ruled = signed.findLast((row) => isRule(lines[row - 1] ?? ''));
  const closing = lines.findIndex((line, row) => ruled !== undefined && row > ruled && isRule(line));
  if (ruled !== undefined && closing > 0) return { top: ruled, end: closing };
  // An older Codex sets the box off with blank lines.
  const top = signed.at(-1);
  if (top === undefined || /^› \d+\. /.test(lines[top] ?? '')) return undefined;
  const end = lines.findIndex((line, row) => row > top && line.trim() === '');
  return end < 0 ? undefined : { top, end };
}

export const codexBox: BoxShape = {
  agentName: 'Codex',
  locate(screen) {
    const { lines, left } = threadIn(screen);
    const box = boxIn(lines);
    const hasKeys = !screen.some((line) => line.slice(0, left).includes('? help'));
    const isSubagents = box && lines[box.top]?.includes('direct input is disabled');
    return box && hasKeys && !isSubagents ? { ...box, left } : undefined;
  },
};

/** A menu may lie over the thread and leave its box in view. */
export function isChoosing(screen: readonly string[]): boolean {
  return screen.some((line) => line.includes('enter select · esc back'));
}

/** The settings that Codex shows under the box and that /clear resets, in words for the user. */
export function modesOn(screen: readonly string[]): string[] {
  const { lines } = threadIn(screen);
  const footer = lines.slice(boxIn(lines)?.end ?? lines.length).join('\n');
  const effort = /^[ \t]*\S+ (minimal|low|medium|high|xhigh|max|ultra)\b.* · /m.exec(footer)?.[1];
  return [...(/\bPlan mode\b/.test(footer) ? ['Plan mode'] : []), ...(effort ? [`${effort} effort`] : [])];
}

/** Codex's greeting and its box, with no prompt or reply between them. */
export function isBlankThread(screen: readonly string[]): boolean {
  const { lines } = threadIn(screen);
  const greeting = lines.findLastIndex((line) => line.includes('>_ OpenAI Codex'));
  const box = boxIn(lines);
  return greeting >= 0 && box !== undefined && !lines.slice(greeting, box.top).some((line) => /^[›•] /.test(line));
}

/** As the line over the box counts them. */
export function backgroundTerminalsOn(screen: readonly string[]): number {
  const { lines } = threadIn(screen);
  const top = boxIn(lines)?.top ?? lines.length;
  const over = lines.slice(Math.max(0, top - 4), top).join('\n');
  return Number(/\b(\d+) background terminals? running/.exec(over)?.[1] ?? 0);
}
