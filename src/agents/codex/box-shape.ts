import { type BoxShape, isRule } from '../link/prompt-box.ts';

export const codexBox: BoxShape = {
  agentName: 'Codex',
  locate(lines) {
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
  },
};

/** The settings that Codex shows under the box and that /clear resets, in words for the user. */
export function modesOn(lines: readonly string[]): string[] {
  const footer = lines.slice(codexBox.locate(lines)?.end ?? lines.length).join('\n');
  const effort = /^[ \t]*\S+ (minimal|low|medium|high|xhigh|max|ultra)\b.* · /m.exec(footer)?.[1];
  return [...(/\bPlan mode\b/.test(footer) ? ['Plan mode'] : []), ...(effort ? [`${effort} effort`] : [])];
}

/** Codex's greeting and its box, with no prompt or reply between them. */
export function isBlankThread(lines: readonly string[]): boolean {
  const greeting = lines.findLastIndex((line) => line.includes('>_ OpenAI Codex'));
  const box = codexBox.locate(lines);
  return greeting >= 0 && box !== undefined && !lines.slice(greeting, box.top).some((line) => /^[›•] /.test(line));
}

/** As the line over the box counts them. */
export function backgroundTerminalsOn(lines: readonly string[]): number {
  const top = codexBox.locate(lines)?.top ?? lines.length;
  const over = lines.slice(Math.max(0, top - 4), top).join('\n');
  return Number(/\b(\d+) background terminals? running/.exec(over)?.[1] ?? 0);
}
